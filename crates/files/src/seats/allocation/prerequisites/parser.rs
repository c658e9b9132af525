//! The grammar. From the tightest: `/`, "and" or a space, "or", a comma, a semicolon.

use ventanilla_sheets::words::Message;

use super::Need;
use super::words::Token;

const MAX_DEPTH: usize = 20;

pub(super) fn parse(tokens: &[Token]) -> Result<Need, Message> {
    let mut parser = Parser { tokens, depth: 0 };
    let need = if tokens.is_empty() { Need::All(Vec::new()) } else { parser.list(&Token::Semicolon, false)? };
    if parser.tokens.is_empty() { Ok(need) } else { Err(Message::new("allocation-prerequisites-brackets")) }
}

struct Parser<'a> {
    tokens: &'a [Token],
    depth: usize,
}

type Parsed = Result<Need, Message>;

impl Parser<'_> {
    fn takes(&mut self, token: &Token) -> bool {
        self.tokens.first() == Some(token) && self.tokens.split_off_first().is_some()
    }

    /// All its items, or any of them if it follows "one of" or an item starts with "or", as in `A, B, or C`.
    fn list(&mut self, separator: &Token, follows_one_of: bool) -> Parsed {
        let (mut items, mut has_or, mut has_and, mut is_unclear) = (Vec::new(), false, false, false);
        loop {
            let before = self.tokens;
            items.push(if *separator == Token::Semicolon {
                self.list(&Token::Comma, false)
            } else {
                self.alternatives()
            }?);
            // After "one of", `, and` goes on with the list around it.
            let ends = follows_one_of && matches!(self.tokens, [_, Token::And, ..]);
            if ends || !self.takes(separator) {
                break;
            }
            let item = &before[..before.len() - self.tokens.len()];
            let (or, and) = (self.takes(&Token::Or), self.takes(&Token::And));
            // `A, B and C, or D` may need all of the first three.
            let follows_a_list =
                or && !has_or && items.len() > 1 && item.contains(&Token::And) && !item.contains(&Token::Open);
            is_unclear |= has_or && !or || follows_a_list && *separator == Token::Comma;
            (has_or, has_and) = (has_or || or, has_and || and);
        }
        if has_or && (has_and || is_unclear) {
            return Err(Message::new("allocation-prerequisites-mixed"));
        }
        Ok(Need::list(has_or || follows_one_of, items))
    }

    fn alternatives(&mut self) -> Parsed {
        let mut items = vec![self.together()?];
        while self.takes(&Token::Or) {
            items.push(self.together()?);
        }
        Ok(Need::list(true, items))
    }

    fn together(&mut self) -> Parsed {
        let mut items = vec![self.either()?];
        while self.takes(&Token::And) || matches!(self.tokens, [Token::Course(_) | Token::Open | Token::OneOf, ..]) {
            items.push(self.either()?);
        }
        Ok(Need::list(false, items))
    }

    fn either(&mut self) -> Parsed {
        let mut items = vec![self.single()?];
        while self.takes(&Token::Slash) {
            items.push(self.single()?);
        }
        Ok(Need::list(true, items))
    }

    fn single(&mut self) -> Parsed {
        let brackets = || Message::new("allocation-prerequisites-brackets");
        self.depth += 1;
        let need = match self.tokens.split_off_first() {
            _ if self.depth > MAX_DEPTH => return Err(brackets()),
            Some(Token::Course(course)) => Need::Course(course.clone()),
            Some(Token::Open) => {
                Some(self.list(&Token::Semicolon, false)?).filter(|_| self.takes(&Token::Close)).ok_or_else(brackets)?
            }
            Some(Token::OneOf) => self.one_of()?,
            _ => return Err(Message::new("allocation-prerequisites-gap")),
        };
        self.depth -= 1;
        Ok(need)
    }

    /// Its list may be in brackets. `one of A, B and C` is refused, since it may be any of the three.
    fn one_of(&mut self) -> Parsed {
        let is_bracketed = self.takes(&Token::Open);
        let before = self.tokens;
        let need = self.list(&Token::Comma, true)?;
        let read = &before[..before.len() - self.tokens.len()];
        if read.contains(&Token::And) && !read.contains(&Token::Open) || is_bracketed && !self.takes(&Token::Close) {
            return Err(Message::new("allocation-prerequisites-mixed"));
        }
        Ok(need)
    }
}
