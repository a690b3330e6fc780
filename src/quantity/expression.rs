//! The sums that can be typed into a cell: `=40*25`, or `*2` and `+10%`, which start from the
//! cell's own value. They are worked in exact fractions.

use super::whole::Overflow;

/// Brackets nested deeper than this are refused, so that no text can exhaust the stack.
const DEEPEST: usize = 32;
const OPERATORS: [char; 4] = ['+', '-', '*', '/'];

#[derive(Clone, Copy)]
struct Fraction {
    above: i128,
    below: i128,
}

impl Fraction {
    fn of_thousandths(thousandths: u128) -> Self {
        Self {
            above: thousandths as i128,
            below: 1000,
        }
        .reduced()
    }

    fn reduced(self) -> Self {
        let mut divisor = self.below;
        let mut rest = self.above % divisor;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let divisor = divisor.abs() * self.below.signum();
        Self {
            above: self.above / divisor,
            below: self.below / divisor,
        }
    }

    fn apply(self, operator: char, other: Self) -> Result<Self, String> {
        if operator == '/' && other.above == 0 {
            return Err("that divides by 0".into());
        }
        let times = |one: i128, other: i128| {
            // Half the range, so that two products can be added.
            let product = one
                .checked_mul(other)
                .filter(|product| product.unsigned_abs() < 1 << 126);
            product.ok_or_else(|| Overflow.to_string())
        };
        let above = match operator {
            '+' => times(self.above, other.below)? + times(other.above, self.below)?,
            '-' => times(self.above, other.below)? - times(other.above, self.below)?,
            '*' => times(self.above, other.above)?,
            _ => times(self.above, other.below)?,
        };
        let below = times(
            self.below,
            if operator == '/' {
                other.above
            } else {
                other.below
            },
        )?;
        Ok(Self { above, below }.reduced())
    }
}

pub fn is_expression(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('=') || text.starts_with(OPERATORS)
}

/// Works out a sum in thousandths, rounded up. `own` is the cell's value and `number` reads a number,
/// both in thousandths.
pub fn work_out(
    text: &str,
    own: Option<u128>,
    number: &dyn Fn(&str) -> Result<u128, String>,
) -> Result<u128, String> {
    let text = text.trim();
    let mut parser = Parser {
        rest: text.strip_prefix('=').unwrap_or(text),
        number,
        depth: 0,
    };
    let first = match own {
        _ if text.starts_with('=') => parser.operand()?,
        Some(own) => Fraction::of_thousandths(own),
        None => return Err("this cell is empty, so there is nothing to start from".into()),
    };
    let value = parser.sum(first)?;
    if !parser.rest.is_empty() {
        return Err(format!("`{}` can't be worked out", parser.rest));
    }
    let scaled = value.apply(
        '*',
        Fraction {
            above: 1000,
            below: 1,
        },
    )?;
    let above = u128::try_from(scaled.above).map_err(|_| "that comes to less than 0")?;
    Ok(above.div_ceil(scaled.below.unsigned_abs()))
}

struct Parser<'a> {
    rest: &'a str,
    number: &'a dyn Fn(&str) -> Result<u128, String>,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, marks: &[char]) -> Option<char> {
        self.rest = self.rest.trim_start();
        let mark = self
            .rest
            .chars()
            .next()
            .filter(|next| marks.contains(next))?;
        self.rest = &self.rest[1..];
        Some(mark)
    }

    fn sum(&mut self, first: Fraction) -> Result<Fraction, String> {
        let mut sum = self.product(first)?;
        while let Some(operator) = self.eat(&['+', '-']) {
            let before = self.rest;
            let operand = self.operand()?;
            let mut term = self.product(operand)?;
            // As on a calculator, +10% adds a tenth of what stands before it.
            let typed = before[..before.len() - self.rest.len()].trim();
            if typed.ends_with('%') && !typed.contains(OPERATORS) {
                term = term.apply('*', sum)?;
            }
            sum = sum.apply(operator, term)?;
        }
        Ok(sum)
    }

    fn product(&mut self, mut product: Fraction) -> Result<Fraction, String> {
        while let Some(operator) = self.eat(&['*', '/']) {
            product = product.apply(operator, self.operand()?)?;
        }
        Ok(product)
    }

    fn operand(&mut self) -> Result<Fraction, String> {
        if self.eat(&['(']).is_some() {
            self.depth += 1;
            if self.depth > DEEPEST {
                return Err("there are too many brackets".into());
            }
            let first = self.operand()?;
            let inside = self.sum(first)?;
            self.eat(&[')']).ok_or("a bracket isn't closed")?;
            self.depth -= 1;
            return Ok(inside);
        }
        let end = self
            .rest
            .find(['+', '-', '*', '/', '(', ')', '%'])
            .unwrap_or(self.rest.len());
        let (digits, rest) = self.rest.split_at(end);
        self.rest = rest;
        let value = Fraction::of_thousandths((self.number)(digits.trim())?);
        match self.eat(&['%']) {
            Some(_) => value.apply(
                '/',
                Fraction {
                    above: 100,
                    below: 1,
                },
            ),
            None => Ok(value),
        }
    }
}
