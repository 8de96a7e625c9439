//! The tokens of a pizza's text, read as a stream so that the text is never held.

use std::io::BufRead;

use super::apples::Apples;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::text::describe;

/// No label or number in a pizza's text is longer.
const LONGEST_WORD: usize = 24;

/// A line and a column, from 1.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Token {
    /// So many adjoining cells, already added to the apples.
    Cells(usize),
    Number(usize),
    Open,
    Close,
    LineEnd,
    End,
}

pub(super) struct Scanner<'a, R> {
    input: R,
    place: Place,
    control: &'a Control,
    pub(super) apples: Apples,
}

impl<'a, R: BufRead> Scanner<'a, R> {
    pub(super) fn new(input: R, control: &'a Control) -> Result<Self> {
        Ok(Self { input, place: (1, 1), control, apples: Apples::new(control)? })
    }

    /// Passes over separators, quotes and the labels in `Input: pizza = [...], k = 3`.
    pub(super) fn next(&mut self) -> Result<(Token, Place)> {
        loop {
            self.control.proceed()?;
            let place = self.place;
            let token = match self.input.fill_buf()?.first() {
                None => Token::End,
                Some(byte) if is_cell(byte) => Token::Cells(self.cells()?),
                Some(byte) if byte.is_ascii_digit() => {
                    let number = self.word(u8::is_ascii_digit)?.parse();
                    Token::Number(number.map_err(|_| fault("the number is too large", place))?)
                }
                Some(byte) if byte.is_ascii_alphabetic() => {
                    let word = self.word(u8::is_ascii_alphabetic)?;
                    if ["input", "pizza", "k"].contains(&word.to_lowercase().as_str()) {
                        continue;
                    }
                    return Err(stray(word.chars().next().unwrap_or_default(), place));
                }
                Some(_) => match self.character()? {
                    '[' => Token::Open,
                    ']' => Token::Close,
                    '\r' if self.input.fill_buf()?.first() == Some(&b'\n') => continue,
                    '\n' | '\r' => {
                        self.place = (place.0 + 1, 1);
                        Token::LineEnd
                    }
                    ',' | ';' | '|' | ':' | '=' | '"' | '\'' | '“' | '”' | '‘' | '’' => {
                        continue;
                    }
                    space if space.is_whitespace() => continue,
                    other => return Err(stray(other, place)),
                },
            };
            return Ok((token, place));
        }
    }

    fn cells(&mut self) -> Result<usize> {
        let before = self.apples.cells();
        loop {
            self.control.proceed()?;
            let buffer = self.input.fill_buf()?;
            let run = buffer.iter().position(|byte| !is_cell(byte)).unwrap_or(buffer.len());
            if run == 0 {
                return Ok(self.apples.cells() - before);
            }
            self.apples.extend(buffer[..run].iter().map(|&byte| byte != b'.'))?;
            self.input.consume(run);
            self.place.1 += run;
        }
    }

    fn word(&mut self, belongs: fn(&u8) -> bool) -> Result<String> {
        let mut word = String::new();
        while word.len() < LONGEST_WORD && self.input.fill_buf()?.first().is_some_and(belongs) {
            word.push(self.character()?);
        }
        Ok(word)
    }

    fn character(&mut self) -> Result<char> {
        self.place.1 += 1;
        let mut bytes = [0; 4];
        for length in 1..=bytes.len() {
            let Some(&byte) = self.input.fill_buf()?.first() else { break };
            self.input.consume(1);
            bytes[length - 1] = byte;
            if let Ok(text) = str::from_utf8(&bytes[..length]) {
                return Ok(text.chars().next().unwrap_or_default());
            }
        }
        Ok(char::REPLACEMENT_CHARACTER)
    }
}

/// Written without branches, which random apples would mispredict.
fn is_cell(byte: &u8) -> bool {
    (byte | 0x20 == b'a') | (*byte == b'.')
}

pub(super) fn fault(message: impl Into<String>, (line, column): Place) -> Error {
    Error::input(message).at(line, column)
}

fn stray(character: char, place: Place) -> Error {
    fault(format!("found {} where a cell is A (an apple) or . (empty)", describe(character)), place)
}
