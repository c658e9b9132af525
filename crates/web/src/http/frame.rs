//! The parts that every page has around its contents. Each is a template of its own, so that it is compiled once and
//! not again into every page.

use askama::Template;
use askama::filters::HtmlSafe;

use super::RequestContext;

#[derive(Template)]
pub(crate) enum Frame<'a> {
    #[template(path = "frame/assets.html")]
    Assets { ctx: &'a RequestContext },
    #[template(path = "frame/masthead.html")]
    Masthead { ctx: &'a RequestContext },
    #[template(path = "frame/mail_notice.html")]
    MailNotice { ctx: &'a RequestContext },
    #[template(path = "frame/footer.html")]
    Footer { ctx: &'a RequestContext },
}

impl HtmlSafe for Frame<'_> {}

impl RequestContext {
    pub(crate) fn assets(&self) -> Frame<'_> {
        Frame::Assets { ctx: self }
    }

    pub(crate) fn masthead(&self) -> Frame<'_> {
        Frame::Masthead { ctx: self }
    }

    pub(crate) fn mail_notice(&self) -> Frame<'_> {
        Frame::MailNotice { ctx: self }
    }

    pub(crate) fn footer(&self) -> Frame<'_> {
        Frame::Footer { ctx: self }
    }
}
