//! Everything that a person reads, in Spanish and in English.
//!
//! Code passes a [`Message`] around, and it becomes text only where the reader's language is known. The wording lives
//! in Fluent files under `locales/`, in this crate and in each crate that has words of its own.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use fluent_templates::fluent_bundle::FluentValue;
use fluent_templates::{LanguageIdentifier, StaticLoader, langid};
use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;

fluent_templates::static_loader! {
    static SHARED = {
        locales: "./locales",
        fallback_language: "es",
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

/// A language that Ventanilla speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    Es,
    En,
}

impl Lang {
    /// The language of a tag or locale name such as `es`, `en-US` or `es_CR.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let language = tag.trim().split(['-', '_', '.', '@']).next()?;
        [Self::Es, Self::En].into_iter().find(|lang| language.eq_ignore_ascii_case(lang.code()))
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Es => "es",
            Self::En => "en",
        }
    }

    fn identifier(self) -> LanguageIdentifier {
        match self {
            Self::Es => langid!("es"),
            Self::En => langid!("en"),
        }
    }
}

/// Something to tell a person, in no language yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    id: Cow<'static, str>,
    args: Vec<(&'static str, Arg)>,
    on_pages: OnPages,
}

/// What a page says in place of a message that names a command's flag or a policy file's key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnPages {
    Same,
    Instead(&'static str),
    Nothing,
}

/// A value that a message mentions.
#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Text(String),
    /// Chooses between singular and plural.
    Count(i64),
    /// Printed with the language's decimal mark.
    Decimal(Decimal),
    Message(Message),
}

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), args: Vec::new(), on_pages: OnPages::Same }
    }

    #[must_use]
    pub fn on_pages(self, on_pages: OnPages) -> Self {
        Self { on_pages, ..self }
    }

    pub fn for_pages(&self) -> Option<Self> {
        match self.on_pages {
            OnPages::Same => Some(self.clone()),
            OnPages::Instead(id) => Some(Self::new(id)),
            OnPages::Nothing => None,
        }
    }

    /// Gives the message's `{ $name }` a value.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl ToArg) -> Self {
        self.args.push((name, value.to_arg()));
        self
    }

    /// For logs and tests. Code decides by types, such as [`ProblemKind`](crate::ProblemKind).
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Puts a message in the place of each text that `wording` has one for. It is given the name and the text.
    pub fn reworded(mut self, wording: impl Fn(&str, &str) -> Option<Self>) -> Self {
        for (name, arg) in &mut self.args {
            let other = if let Arg::Text(text) = &*arg { wording(name, text) } else { None };
            if let Some(message) = other {
                *arg = Arg::Message(message);
            }
        }
        self
    }
}

/// The id alone, for logs and for libraries that want an error. People get [`Words::say`].
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)
    }
}

impl std::error::Error for Message {}

/// What [`Message::with`] accepts, behind any number of references, as templates pass them.
pub trait ToArg {
    fn to_arg(&self) -> Arg;
}

impl<T: ToArg + ?Sized> ToArg for &T {
    fn to_arg(&self) -> Arg {
        T::to_arg(self)
    }
}

macro_rules! to_arg {
    ($($kind:ty),+ => |$value:ident| $arg:expr) => {
        $(impl ToArg for $kind {
            fn to_arg(&self) -> Arg {
                let $value = self;
                $arg
            }
        })+
    };
}

to_arg!(str, String, Cow<'_, str>, Phrase => |text| Arg::Text(text.to_string()));
to_arg!(i64 => |count| Arg::Count(*count));
to_arg!(u8, u16, u32, i32 => |count| Arg::Count(i64::from(*count)));
to_arg!(u64, usize => |count| Arg::Count(i64::try_from(*count).unwrap_or(i64::MAX)));
to_arg!(Decimal => |number| Arg::Decimal(*number));
to_arg!(Message => |message| Arg::Message(message.clone()));

/// Turns messages into text in one language.
#[derive(Clone, Copy)]
pub struct Words {
    lang: Lang,
    catalogues: &'static [fn() -> &'static StaticLoader],
}

impl Words {
    /// Knows this crate's messages, and those of `catalogues`. None is parsed until a word is looked for in it.
    pub fn new(lang: Lang, catalogues: &'static [fn() -> &'static StaticLoader]) -> Self {
        Self { lang, catalogues }
    }

    pub fn lang(self) -> Lang {
        self.lang
    }

    /// A message for a template or `format!`: `words.t("seats-left").with("count", 3)`.
    pub fn t(self, id: impl AsRef<str>) -> Phrase {
        Phrase { words: self, message: Message::new(id.as_ref().to_owned()) }
    }

    /// The text of a message. An unknown id or a missing value is a bug: it panics in tests, and shows the id otherwise.
    pub fn say(self, message: &Message) -> String {
        self.try_say(message).unwrap_or_else(|| {
            debug_assert!(false, "no wording in {:?} for {message:?}", self.lang);
            message.id.to_string()
        })
    }

    /// The text of a message, if there is one.
    pub fn try_say(self, message: &Message) -> Option<String> {
        let args: HashMap<_, _> = message.args.iter().map(|(name, arg)| (*name, self.value(arg))).collect();
        let lang = self.lang.identifier();
        let find = |catalogue: &StaticLoader| catalogue.lookup_single_language(&lang, &message.id, Some(&args)).ok();
        self.catalogues.iter().find_map(|catalogue| find(catalogue())).or_else(|| find(&SHARED))
    }

    /// A number with the language's decimal mark: `4,02` or `4.02`.
    pub fn decimal(self, number: impl std::borrow::Borrow<Decimal>) -> String {
        self.with_decimal_mark(&number.borrow().to_string())
    }

    /// The same for a number that is already text, written with either mark. Other text stays as it is.
    pub fn with_decimal_mark(self, text: &str) -> String {
        match self.lang {
            _ if !text.chars().all(|c| c.is_ascii_digit() || ".,-% ".contains(c)) => text.to_owned(),
            Lang::Es => text.replace('.', ","),
            Lang::En => text.replace(',', "."),
        }
    }

    fn value(self, arg: &Arg) -> FluentValue<'_> {
        match arg {
            Arg::Text(text) => text.as_str().into(),
            Arg::Count(count) => (*count).into(),
            Arg::Decimal(number) => self.decimal(number).into(),
            Arg::Message(message) => self.say(message).into(),
        }
    }
}

/// A message that already knows its language, and so can be displayed.
#[derive(Clone)]
pub struct Phrase {
    words: Words,
    message: Message,
}

impl Phrase {
    #[must_use]
    pub fn with(self, name: &'static str, value: impl ToArg) -> Self {
        Self { message: self.message.with(name, value), ..self }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.say(&self.message))
    }
}
