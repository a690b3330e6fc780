//! The real terminal: taking it over, waiting for it, and giving it back.

use std::io::{self, BufWriter, IsTerminal, stdin, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::app::{App, Notice, Request};
use super::input;
use crate::store::{Journal, state_folder};

/// How often a job's progress is drawn.
const WHILE_BUSY: Duration = Duration::from_millis(50);
/// A terminal can close without a SIGHUP, and crossterm then spins, so an idle editor checks that
/// it is still there. It also looks at the scenario's file this often.
const WHILE_IDLE: Duration = Duration::from_millis(400);

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

enum Message {
    Input(Event),
    JournalFailed(io::Error),
    /// A stop signal came.
    #[cfg(unix)]
    Suspend,
    /// The program has been stopped, and runs again.
    #[cfg(unix)]
    Resume,
    /// A signal to end came, or the terminal is gone.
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

/// What has been drawn on the terminal, and whether it reports the mouse.
struct Display {
    /// Dropping it would report a closed terminal on that same terminal, and panic.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<io::Stdout>>>>,
    has_mouse: bool,
}

impl Display {
    fn new() -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
        Ok(Self {
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
            has_mouse: false,
        })
    }

    /// Blanks the screen, so that the next frame is drawn whole.
    fn start_afresh(&mut self, app: &mut App) -> io::Result<()> {
        let size = self.terminal.size()?;
        execute!(stdout(), Clear(ClearType::All))?;
        self.terminal.swap_buffers();
        app.update(Event::Resize(size.width, size.height));
        Ok(())
    }

    /// Takes the terminal again, whatever a shell has done to it in the meantime.
    #[cfg(unix)]
    fn resume(&mut self, app: &mut App) -> io::Result<()> {
        restore_terminal();
        take_over()?;
        self.has_mouse = false;
        self.start_afresh(app)
    }

    /// Gives the terminal back, and returns after `fg`.
    #[cfg(unix)]
    fn suspend(&mut self, app: &mut App) -> io::Result<()> {
        restore_terminal();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.resume(app)
    }

    /// Only Unix has job control.
    #[cfg(not(unix))]
    fn suspend(&mut self, app: &mut App) -> io::Result<()> {
        app.inform("This system can't suspend a program.");
        Ok(())
    }

    fn draw(&mut self, app: &App) -> io::Result<()> {
        if app.uses_mouse && !self.has_mouse {
            execute!(stdout(), EnableMouseCapture)?;
        } else if self.has_mouse && !app.uses_mouse {
            execute!(stdout(), DisableMouseCapture)?;
        }
        self.has_mouse = app.uses_mouse;
        self.terminal.draw(|frame| app.draw(frame))?;
        Ok(())
    }
}

fn drive(app: &mut App, inbox: &Receiver<Message>) -> io::Result<()> {
    let mut display = Display::new()?;
    display.start_afresh(app)?;
    while !app.has_quit {
        display.draw(app)?;
        let first = wait(inbox, app);
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Input(event) => app.update(event),
                Message::JournalFailed(error) => {
                    let text = format!("unsaved edits can't be kept for recovery: {error}");
                    app.notice = Some(Notice::Error(text));
                }
                #[cfg(unix)]
                Message::Suspend => display.suspend(app)?,
                #[cfg(unix)]
                Message::Resume => display.resume(app)?,
                Message::Stop => return Ok(()),
            }
            match app.take_request() {
                Some(Request::Redraw) => display.start_afresh(app)?,
                Some(Request::Suspend) => display.suspend(app)?,
                // An old Windows console has no such sequence.
                Some(Request::Copy(text)) => {
                    _ = execute!(stdout(), CopyToClipboard::to_clipboard_from(text))
                }
                None => {}
            }
            if app.has_quit {
                break;
            }
        }
        app.collect_job();
    }
    Ok(())
}

/// Gives `None` if there is something new to draw, though no message has come.
fn wait(inbox: &Receiver<Message>, app: &mut App) -> Option<Message> {
    let is_busy = app.is_busy();
    loop {
        match inbox.recv_timeout(if is_busy { WHILE_BUSY } else { WHILE_IDLE }) {
            Ok(message) => return Some(message),
            Err(RecvTimeoutError::Timeout) if stdin().is_terminal() => {}
            Err(_) => return Some(Message::Stop),
        }
        if app.follow_the_file() || is_busy {
            return None;
        }
    }
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        for event in std::iter::from_fn(|| input::read().ok()).flatten() {
            let is_pointer_move = matches!(event, Event::Mouse(mouse) if mouse.kind.is_moved());
            if !is_pointer_move && sender.send(Message::Input(event)).is_err() {
                return;
            }
        }
        _ = sender.send(Message::Stop);
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let message = match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Resume,
                _ => Message::Stop,
            };
            if sender.send(message).is_err() {
                return;
            }
        }
    });
    Ok(())
}
