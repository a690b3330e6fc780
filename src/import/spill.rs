//! A list that is kept in a temporary file, so that memory doesn't grow with a log. The file has no
//! name, so the system removes it however the program ends.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::marker::PhantomData;

use borsh::{BorshDeserialize, BorshSerialize};

use super::error::InputError;

pub struct Spill<T> {
    file: BufWriter<File>,
    count: u64,
    /// The first failure to write, which is reported when the list is read.
    failure: Option<io::Error>,
    item: PhantomData<T>,
}

impl<T: BorshSerialize + BorshDeserialize> Spill<T> {
    pub fn new() -> Result<Self, InputError> {
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile().map_err(no_room)?),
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
    pub fn items(
        &mut self,
    ) -> Result<impl Iterator<Item = Result<T, InputError>> + use<T>, InputError> {
        let written = self.failure.take().map_or_else(|| self.file.flush(), Err);
        let file = written.and_then(|()| self.file.get_ref().try_clone());
        let mut reader = BufReader::new(file.map_err(no_room)?);
        reader.rewind().map_err(no_room)?;
        Ok((0..self.count).map(move |_| T::deserialize_reader(&mut reader).map_err(no_room)))
    }

    pub fn for_each(&mut self, take: &mut dyn FnMut(&T)) -> Result<(), InputError> {
        for item in self.items()? {
            take(&item?);
        }
        Ok(())
    }
}

fn no_room(error: io::Error) -> InputError {
    let what = "the temporary folder can't hold the rows while they are worked on";
    InputError::new(format!("{what}: {error}"))
}
