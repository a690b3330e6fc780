//! The real terminal: taking it over, waiting for it, and giving it back.

use std::io::{self, BufWriter, IsTerminal, stdin, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::app::{App, Notice};
use crate::store::{Journal, state_folder};

/// How often a trace's progress is drawn.
const WHILE_BUSY: Duration = Duration::from_millis(50);
/// A terminal can close without a SIGHUP, and crossterm then spins, so an idle editor checks that
/// it is still there.
const WHILE_IDLE: Duration = Duration::from_secs(2);

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

enum Message {
    Input(Event),
    JournalFailed(io::Error),
    /// A signal came, or the terminal is gone.
    Stop,
}

pub fn run(mut app: App) -> io::Result<()> {
    let (sender, inbox) = channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    if let Some(state) = state_folder() {
        let sender = sender.clone();
        let journal = Journal::start(state.clone(), move |error| {
            _ = sender.send(Message::JournalFailed(error))
        });
        app.session.keep_edits(state, journal);
        app.offer_recovery();
    }
    let result = take_over().and_then(|()| {
        forward_input(sender);
        drive(&mut app, &inbox)
    });
    // The edits go to disk first, because a terminal that has stopped reading can block the rest.
    drop(app);
    restore_terminal();
    result
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    IS_TAKEN_OVER.store(true, Ordering::SeqCst);
    execute!(stdout(), EnterAlternateScreen)?;
    // An old Windows console has no such mode.
    _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Does what it can, since the terminal may be gone.
pub fn restore_terminal() {
    if IS_TAKEN_OVER.swap(false, Ordering::SeqCst) {
        _ = execute!(stdout(), DisableMouseCapture);
        _ = execute!(stdout(), DisableBracketedPaste);
        _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
        _ = disable_raw_mode();
    }
}

fn drive(app: &mut App, inbox: &Receiver<Message>) -> io::Result<()> {
    // Dropping it would report a closed terminal on that same terminal, and panic.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(
        BufWriter::with_capacity(1 << 16, stdout()),
    ))?);
    let size = terminal.size()?;
    let mut has_mouse = false;
    app.update(Event::Resize(size.width, size.height));
    while !app.has_quit {
        match (
            std::mem::replace(&mut has_mouse, app.uses_mouse),
            app.uses_mouse,
        ) {
            (false, true) => execute!(stdout(), EnableMouseCapture)?,
            (true, false) => execute!(stdout(), DisableMouseCapture)?,
            _ => {}
        }
        terminal.draw(|frame| app.draw(frame))?;
        for message in wait(inbox, app.is_reading_a_trace())
            .into_iter()
            .chain(inbox.try_iter())
        {
            match message {
                Message::Input(event) => app.update(event),
                Message::JournalFailed(error) => {
                    app.notice = Some(Notice::Error(format!(
                        "unsaved edits can't be kept for recovery: {error}"
                    )));
                }
                Message::Stop => return Ok(()),
            }
        }
        app.collect_job();
    }
    Ok(())
}

fn wait(inbox: &Receiver<Message>, is_busy: bool) -> Option<Message> {
    loop {
        match inbox.recv_timeout(if is_busy { WHILE_BUSY } else { WHILE_IDLE }) {
            Ok(message) => return Some(message),
            Err(RecvTimeoutError::Timeout) if stdin().is_terminal() && is_busy => return None,
            Err(RecvTimeoutError::Timeout) if stdin().is_terminal() => {}
            Err(_) => return Some(Message::Stop),
        }
    }
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let is_pointer_move = event
                .as_mouse_event()
                .is_some_and(|mouse| mouse.kind.is_moved());
            if !is_pointer_move && sender.send(Message::Input(event)).is_err() {
                return;
            }
        }
        _ = sender.send(Message::Stop);
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        signals
            .forever()
            .try_for_each(|_| sender.send(Message::Stop).map_err(drop))
    });
    Ok(())
}
