//! Mistakes with their places.

use crate::question::spelling::Spot;
use crate::question::{Mistake, Source};
use std::{fmt, ops::Range, path::PathBuf, sync::Arc};

#[derive(Clone)]
pub enum Place {
    /// Bytes of a file's text.
    Text(Arc<Source>, Range<usize>),
    File(PathBuf),
    /// A command-line flag, as it was typed.
    Flag(String),
    Nowhere,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub mistake: Mistake,
    pub place: Place,
}

/// The distinct problems found so far, up to as many as anyone would read.
#[derive(Debug, Default)]
pub struct Problems(Vec<Problem>);

impl Place {
    /// A mistake that knows its own spot keeps that. An expression's is found in the file that quotes it.
    pub fn blame(&self, mut mistake: Mistake) -> Problem {
        let place = match (mistake.spot.take().map(|spot| *spot), self) {
            (None, _) => self.clone(),
            (Some(Spot { source, span }), Self::Text(outer, around))
                if let Some(start) =
                    outer.text[around.clone()].find(&source.text).filter(|_| source.is_typed()) =>
            {
                let start = around.start + start;
                Self::Text(outer.clone(), start + span.start..start + span.end)
            }
            (Some(Spot { source, span }), _) => Self::Text(source, span),
        };
        Problem { mistake, place }
    }

    pub fn problem(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        self.blame(Mistake::new(message, help))
    }

    pub fn file(&self) -> Option<&PathBuf> {
        match self {
            Self::Text(source, _) => Some(&source.path),
            Self::File(path) => Some(path),
            Self::Flag(_) | Self::Nowhere => None,
        }
    }

    /// The line on which a place in a text begins, from 1.
    pub fn line(&self) -> Option<usize> {
        let Self::Text(source, span) = self else { return None };
        Some(1 + source.text.as_bytes()[..span.start].iter().filter(|&&byte| byte == b'\n').count())
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a, here), Self::Text(b, there)) => {
                a.path == b.path && here == there && (!a.is_typed() || a.text == b.text)
            }
            (Self::File(a), Self::File(b)) => a == b,
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Nowhere, Self::Nowhere) => true,
            _ => false,
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(source, _) => {
                write!(out, "{}:{}", source.path.display(), self.line().unwrap_or(1))
            }
            Self::File(path) => write!(out, "{}", path.display()),
            Self::Flag(flag) => out.write_str(flag),
            Self::Nowhere => Ok(()),
        }
    }
}

impl Problems {
    pub const MOST: usize = 20;

    pub fn push(&mut self, problem: Problem) {
        if !self.is_full() && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    /// Notes the problems of a failed result, so that checking can go on.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|more| more.into().0.into_iter().for_each(|problem| self.push(problem))).ok()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::MOST
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// File by file, each from its top.
    pub fn in_order(&self) -> Vec<&Problem> {
        let mut problems: Vec<_> = self.0.iter().collect();
        problems.sort_by_key(|problem| match &problem.place {
            Place::Text(source, span) => Some((&source.path, span.start)),
            Place::File(path) => Some((path, 0)),
            Place::Flag(_) | Place::Nowhere => None,
        });
        problems
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
