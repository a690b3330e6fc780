//! A list that is kept in a temporary file, so that memory doesn't grow with a log. The file has no
//! name, so the system removes it however the program ends.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::marker::PhantomData;

use borsh::{BorshDeserialize, BorshSerialize};

pub struct Spill<T> {
    file: BufWriter<File>,
    count: u64,
    /// The first failure to write, which is reported when the list is read.
    failure: Option<io::Error>,
    item: PhantomData<T>,
}

impl<T: BorshSerialize + BorshDeserialize> Spill<T> {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile()?),
            count: 0,
            failure: None,
            item: PhantomData,
        })
    }

    pub fn push(&mut self, item: &T) {
        self.count += 1;
        if self.failure.is_none() {
            self.failure = item.serialize(&mut self.file).err();
        }
    }

    /// Reads the items from the first. Nothing may be pushed after this.
    pub fn items(&mut self) -> io::Result<impl Iterator<Item = io::Result<T>> + use<T>> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        self.file.flush()?;
        let mut reader = BufReader::new(self.file.get_ref().try_clone()?);
        reader.rewind()?;
        Ok((0..self.count).map(move |_| T::deserialize_reader(&mut reader)))
    }
}

pub fn no_room(error: io::Error) -> String {
    format!("the temporary folder can't hold the log's rows while they are worked on: {error}")
}
