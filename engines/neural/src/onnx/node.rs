//! One node of a graph, and the means to replace it with several.

use super::proto::{
    Message,
    field::{attribute, node},
};

/// One operator of a graph.
pub(super) struct Node {
    pub operator: String,
    pub inputs: Vec<String>,
    /// At least one.
    pub outputs: Vec<String>,
    pub attributes: Vec<Message>,
    pub domain: String,
    /// What errors call it. It need not have a name of its own.
    title: String,
    /// The nodes that are to come before it.
    steps: Vec<Message>,
}

impl Node {
    pub fn new(node: Message) -> Result<Self, String> {
        let (operator, outputs) = (node.text(node::OPERATOR), node.texts(node::OUTPUT));
        let title = match node.text(node::NAME) {
            name if name.is_empty() => format!("{operator} that gives {}", outputs.join(", ")),
            name => format!("{name} ({operator})"),
        };
        if outputs.is_empty() {
            return Err(format!("the node \"{title}\" has no output"));
        }
        Ok(Self {
            operator,
            inputs: node.texts(node::INPUT),
            outputs,
            attributes: node.messages(node::ATTRIBUTE)?,
            domain: node.text(node::DOMAIN),
            title,
            steps: Vec::new(),
        })
    }

    /// Its steps and then itself.
    pub fn into_messages(mut self) -> Vec<Message> {
        let outputs: Vec<_> = self.outputs.iter().map(String::as_str).collect();
        let inputs: Vec<_> = self.inputs.iter().map(String::as_str).collect();
        let last = message(&self.title, &self.operator, &inputs, &outputs, self.attributes);
        self.steps.push(last.with(node::DOMAIN, [&*self.domain]));
        self.steps
    }

    /// Adds a node before this one, and gives the name of its output.
    pub fn step(
        &mut self,
        operator: &str,
        inputs: &[&str],
        attributes: impl IntoIterator<Item = Message>,
    ) -> String {
        let output = format!("{} (step {})", self.outputs[0], self.steps.len());
        self.steps.push(message(&self.title, operator, inputs, &[&output], attributes));
        output
    }

    pub fn constant(&mut self, number: f32) -> String {
        self.step("Constant", &[], [float("value_float", number)])
    }

    pub fn list(&mut self, values: &[i64]) -> String {
        self.step("Constant", &[], [integers("value_ints", values)])
    }

    /// Becomes the last of the steps.
    pub fn end(&mut self, operator: &str, inputs: &[&str]) {
        self.operator = operator.into();
        self.inputs = inputs.iter().map(|&input| input.into()).collect();
        self.outputs.truncate(1);
        self.attributes.clear();
    }

    /// Empty if it has none.
    pub fn input(&self, at: usize) -> String {
        self.inputs.get(at).cloned().unwrap_or_default()
    }

    pub fn attribute(&self, name: &str) -> Option<&Message> {
        self.attributes.iter().find(|attribute| attribute.text(attribute::NAME) == name)
    }

    pub fn take(&mut self, name: &str) -> Option<Message> {
        let at = self.attributes.iter().position(|attribute| attribute.text(attribute::NAME) == name)?;
        Some(self.attributes.remove(at))
    }

    pub fn default_to(&mut self, attribute: Message) {
        if self.attribute(&attribute.text(attribute::NAME)).is_none() {
            self.attributes.push(attribute);
        }
    }

    pub fn float(&self, name: &str, default: f32) -> f32 {
        self.attribute(name).map_or(default, |attribute| attribute.float(attribute::FLOAT).unwrap_or(0.0))
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.attribute(name).map(|attribute| attribute.integer(attribute::INTEGER).unwrap_or(0))
    }

    pub fn integers(&self, name: &str) -> Vec<i64> {
        self.attribute(name).map_or_else(Vec::new, |attribute| attribute.integers(attribute::INTEGERS))
    }
}

fn message(
    title: &str,
    operator: &str,
    inputs: &[&str],
    outputs: &[&str],
    attributes: impl IntoIterator<Item = Message>,
) -> Message {
    Message::default()
        .with(node::NAME, [title])
        .with(node::OPERATOR, [operator])
        .with(node::INPUT, inputs.iter().copied())
        .with(node::OUTPUT, outputs.iter().copied())
        .with(node::ATTRIBUTE, attributes)
}

fn named(name: &str) -> Message {
    Message::default().with(attribute::NAME, [name])
}

pub(super) fn float(name: &str, value: f32) -> Message {
    named(name).with(attribute::FLOAT, [value])
}

pub(super) fn integer(name: &str, value: i64) -> Message {
    named(name).with(attribute::INTEGER, [value])
}

pub(super) fn integers(name: &str, values: &[i64]) -> Message {
    named(name).with(attribute::INTEGERS, values.iter().copied())
}
