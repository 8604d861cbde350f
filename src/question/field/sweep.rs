//! Text into a field's values: a list, a range or `all`.

use super::{Domain, Field};
use crate::question::spelling::{grouped, plain, quoted, same_word, unbracketed_parts};
use crate::question::{Mistake, Value};

/// No sweep of one field needs more values; it keeps a list of wide ranges from filling memory.
const MAX_VALUES: usize = 100_000;
/// An integer field with no more values than this can be swept with `all`.
const FEW: i64 = 10;

impl Field {
    /// Reads one value, or a sweep: a list (`1,3,5`), a range (`-4..4`) or `all`.
    pub fn read_values(&self, text: &str) -> Result<Vec<Value>, Mistake> {
        if matches!(self.domain, Domain::Expression) {
            return unbracketed_parts(text).map(|part| self.read(part)).collect();
        } else if self.domain.is_list()
            || matches!(self.domain, Domain::Text | Domain::Earlier)
            || self.recognise(text).is_some()
        {
            return Ok(vec![self.read(text)?]);
        }
        let mut values = Vec::new();
        for part in plain(text).split([',', ';']) {
            let more = match part.split_once("..") {
                _ if same_word(part, "all") => self.all()?,
                Some((first, last)) => self.range(first, last)?,
                None if part.len() == 3 && part.starts_with('0') && !part.contains('.') => {
                    let message = format!("{} may be a list, or one number", quoted(text));
                    return Err(Mistake::new(message, "write numbers without a thousands mark"));
                }
                None => vec![self.read(part)?],
            };
            self.gather(&mut values, more)?;
        }
        Ok(values)
    }

    /// Adds to the values of a sweep, within the limit.
    pub fn gather(&self, values: &mut Vec<Value>, more: Vec<Value>) -> Result<(), Mistake> {
        values.extend(more);
        if values.len() > MAX_VALUES {
            let message = format!("`{}` has over {} values", self.name, grouped(MAX_VALUES));
            return Err(Mistake::new(message, "sweep fewer values"));
        }
        Ok(())
    }

    fn all(&self) -> Result<Vec<Value>, Mistake> {
        let (min, max) = self.bounds();
        if let Some(among) = &self.among {
            return Ok(among.to_vec());
        } else if matches!(self.domain, Domain::Integer { .. } | Domain::Amount { .. })
            && max - min >= FEW
            || matches!(self.domain, Domain::Fraction { .. })
        {
            let message = format!("`{}` has too many values for `all`", self.name);
            return Err(Mistake::new(message, "give a range, such as `0..4`"));
        }
        Ok((min..=max).filter_map(|number| self.numbered(number)).collect())
    }

    fn range(&self, first: &str, last: &str) -> Result<Vec<Value>, Mistake> {
        // Three dots are a range too; reading `1...5` as 1 to .5 would help nobody.
        let last = last.strip_prefix(['.', '=']).unwrap_or(last);
        let end = |text| {
            let (value, mut among) =
                (self.read(text)?, self.among.iter().flat_map(|all| all.iter()));
            let place = among.position(|known| *known == value).map(|place| place as i64);
            place.or(value.number()).ok_or_else(|| {
                Mistake::new(
                    format!("a range cannot end at {}", quoted(text)),
                    "list the values, with commas between them",
                )
            })
        };
        let numbers = end(first)?..=end(last)?;
        if numbers.is_empty() {
            let message =
                format!("the range {} runs backwards", quoted(&format!("{first}..{last}")));
            return Err(Mistake::new(
                message,
                format!("write {}", quoted(&format!("{last}..{first}"))),
            ));
        }
        Ok(match &self.among {
            Some(among) => numbers.map(|place| among[place as usize].clone()).collect(),
            None => {
                numbers.filter_map(|number| self.numbered(number)).take(MAX_VALUES + 1).collect()
            }
        })
    }
}
