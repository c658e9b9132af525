//! A form on a page, filled in and sent as a browser would.

use super::{Client, Reply};

pub(crate) struct OpenForm {
    action: String,
    fields: Vec<(String, String)>,
}

impl Reply {
    /// The first form that has a field with this name.
    #[track_caller]
    pub(crate) fn form_with(&self, field: &str) -> OpenForm {
        let text = self.text();
        let mut forms = text.split("<form").skip(1).filter_map(|rest| rest.split("</form>").next());
        let form = forms.find(|form| form.contains(&format!("name=\"{field}"))).unwrap_or_else(|| panic!("{text}"));
        let fields = form.match_indices('<').filter_map(|(start, _)| control(&form[start + 1..])).collect();
        OpenForm { action: attribute(form.split('>').next().unwrap(), "action").unwrap_or_default(), fields }
    }
}

impl OpenForm {
    pub(crate) fn value(&self, name: &str) -> &str {
        self.fields.iter().find(|(field, _)| field == name).map_or("", |(_, value)| value)
    }

    pub(crate) fn set(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(field, _)| field != name);
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }

    #[track_caller]
    pub(crate) fn send(&self, client: &Client) -> Reply {
        let fields: Vec<_> = self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        client.form(&self.action, &fields)
    }
}

/// What the element at the start of `html` sends, if anything.
fn control(html: &str) -> Option<(String, String)> {
    let (tag, rest) = html.split_once('>')?;
    let value = match tag.split_whitespace().next()? {
        "input" if tag.contains("type=\"checkbox\"") && !tag.contains(" checked") => return None,
        "input" => attribute(tag, "value")?,
        "textarea" => unescape(rest.split('<').next()?).replace('\n', "\r\n"),
        "select" => {
            let options: Vec<_> = rest.split("</select>").next()?.split("<option").skip(1).collect();
            attribute(options.iter().find(|option| option.contains(" selected")).or(options.first())?, "value")?
        }
        _ => return None,
    };
    Some((attribute(tag, "name")?, value))
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    Some(unescape(tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?))
}

fn unescape(html: &str) -> String {
    html.replace("&#34;", "\"").replace("&#39;", "'").replace("&#60;", "<").replace("&#62;", ">").replace("&#38;", "&")
}

impl Client {
    /// Sends a preview's form back with its main button.
    pub(crate) fn confirm(&self, path: &str, preview: &Reply) -> Reply {
        let form = preview.form_with("previewed").set("step", "apply");
        self.upload(path, &Vec::from_iter(form.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))), &[])
    }

    /// Uploads files, and confirms their preview if there is one.
    pub(crate) fn upload_and_confirm(
        &self,
        path: &str,
        fields: &[(&str, &str)],
        files: &[(&str, &str, &[u8])],
    ) -> Reply {
        let reply = self.upload(path, fields, files);
        if reply.text().contains("value=\"apply\"") { self.confirm(path, &reply) } else { reply }
    }
}
