//! Operators that rten lacks, or reads otherwise than the standard says, in terms of those that it has.

use std::collections::HashMap;

use super::{
    proto::{
        Message, element,
        field::{attribute, node, tensor},
    },
    weights::widened,
};

/// What a node's meaning depends on.
pub(super) struct Context {
    /// The version of the standard operators.
    pub opset: i64,
    /// The shapes of the weights, by name.
    pub shapes: HashMap<String, Vec<i64>>,
}

/// One operator of a graph.
pub(super) struct Node {
    pub operator: String,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub attributes: Vec<Message>,
    domain: String,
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

    /// The nodes that rten is given in its place.
    pub fn lower(mut self, context: &mut Context) -> Result<Vec<Message>, String> {
        if self.outputs.is_empty() {
            return Err(format!("the node \"{}\" has no output", self.title));
        }
        if matches!(&*self.domain, "" | "ai.onnx") {
            self.complete(context)?;
            self.expand(context);
        }
        let outputs: Vec<_> = self.outputs.iter().map(String::as_str).collect();
        let inputs: Vec<_> = self.inputs.iter().map(String::as_str).collect();
        let last = message(&self.title, &self.operator, &inputs, &outputs, self.attributes);
        self.steps.push(last.with(node::DOMAIN, [&*self.domain]));
        Ok(self.steps)
    }

    /// Spells out defaults, and puts older forms into the present one.
    fn complete(&mut self, context: &mut Context) -> Result<(), String> {
        match &*self.operator {
            "Constant" => {
                let values = self.attribute("value").map(|value| value.messages(attribute::TENSOR));
                for value in values.transpose()?.unwrap_or_default() {
                    context.shapes.insert(self.outputs[0].clone(), value.integers(tensor::DIMENSIONS));
                }
            }
            "Conv" | "ConvInteger" | "ConvTranspose" => {
                // rten counts the dimensions by the kernel's shape, and takes their lengths from the weights.
                let weights = context.shapes.get(&self.input(1)).and_then(|shape| shape.get(2..));
                self.default_to(integers("kernel_shape", weights.unwrap_or(&[1, 1])));
                self.pad_at_the_start();
            }
            "AveragePool" | "MaxPool" => {
                self.default_to(integers("strides", &vec![1; self.integers("kernel_shape").len()]));
                self.pad_at_the_start();
            }
            "BatchNormalization" if self.integer("spatial") == Some(1) => drop(self.take("spatial")),
            "Cast" => {
                let to = self.take("to").and_then(|to| to.integer(attribute::INTEGER));
                self.attributes.extend(to.map(|to| integer("to", widened(to))));
            }
            "Slice" if context.opset < 10 => self.move_to_inputs(&["starts", "ends", "axes"]),
            "Pad" if context.opset < 11 => {
                self.move_to_inputs(&["pads"]);
                let value = self.constant(self.float("value", 0.0));
                self.inputs.push(value);
                self.take("value");
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes it with other operators, if rten needs that.
    fn expand(&mut self, context: &Context) {
        let x = &*self.input(0);
        match &*self.operator.clone() {
            "Dropout" => {
                if let Some(mask) = self.outputs.get(1).filter(|mask| !mask.is_empty()) {
                    self.steps.push(message(&self.title, "Equal", &[x, x], &[mask], []));
                }
                self.end("Identity", &[x]);
            }
            "Mish" => {
                let softplus = self.step("Softplus", &[x], []);
                let gate = self.step("Tanh", &[&softplus], []);
                self.end("Mul", &[x, &gate]);
            }
            "Swish" => {
                let alpha = self.constant(self.float("alpha", 1.0));
                let scaled = self.step("Mul", &[x, &alpha], []);
                let gate = self.step("Sigmoid", &[&scaled], []);
                self.end("Mul", &[x, &gate]);
            }
            "Selu" => {
                let elu = self.step("Elu", &[x], [float("alpha", self.float("alpha", 1.673_263_2))]);
                let gamma = self.constant(self.float("gamma", 1.050_701));
                self.end("Mul", &[&elu, &gamma]);
            }
            "Celu" => {
                let alpha = self.constant(self.float("alpha", 1.0));
                let scaled = self.step("Div", &[x, &alpha], []);
                let elu = self.step("Elu", &[&scaled], []);
                self.end("Mul", &[&elu, &alpha]);
            }
            "Softsign" => {
                let (size, one) = (self.step("Abs", &[x], []), self.constant(1.0));
                let divisor = self.step("Add", &[&size, &one], []);
                self.end("Div", &[x, &divisor]);
            }
            "ThresholdedRelu" => {
                let (alpha, zero) = (self.constant(self.float("alpha", 1.0)), self.constant(0.0));
                let passes = self.step("Greater", &[x, &alpha], []);
                self.end("Where", &[&passes, x, &zero]);
            }
            // rten keeps truth values as integers, and would cut 0.5 down to false.
            "Cast" if self.integer("to") == Some(element::BOOL) => {
                let number = self.step("Cast", &[x], [integer("to", element::FLOAT)]);
                let zero = self.constant(0.0);
                let is_zero = self.step("Equal", &[&number, &zero], []);
                self.end("Not", &[&is_zero]);
            }
            // These used to work on all dimensions from `axis` on together.
            softmax @ ("Softmax" | "LogSoftmax")
                if context.opset < 13 && self.integer("axis") != Some(-1) =>
            {
                let rows = self.step("Flatten", &[x], [integer("axis", self.integer("axis").unwrap_or(1))]);
                let (result, shape) = (self.step(softmax, &[&rows], []), self.step("Shape", &[x], []));
                self.end("Reshape", &[&result, &shape]);
            }
            _ => {}
        }
    }

    /// Where padding to the same size is uneven, rten always puts the odd square at the end.
    fn pad_at_the_start(&mut self) {
        let is_lower =
            self.attribute("auto_pad").is_some_and(|pad| pad.text(attribute::STRING) == "SAME_LOWER");
        let is_dense =
            ["strides", "dilations"].iter().flat_map(|name| self.integers(name)).all(|step| step == 1);
        let kernel = self.integers("kernel_shape");
        if is_lower && is_dense && kernel.iter().any(|length| length % 2 == 0) {
            let (before, after) = (
                kernel.iter().map(|length| length / 2),
                kernel.iter().map(|length| length.saturating_sub(1) / 2),
            );
            self.take("auto_pad");
            self.default_to(integers("pads", &before.chain(after).collect::<Vec<_>>()));
        }
    }

    fn move_to_inputs(&mut self, names: &[&str]) {
        for name in names {
            if let Some(list) = self.take(name) {
                let list =
                    self.step("Constant", &[], [integers("value_ints", &list.integers(attribute::INTEGERS))]);
                self.inputs.push(list);
            }
        }
    }

    /// Adds a node before this one, and gives the name of its output.
    fn step<const N: usize>(&mut self, operator: &str, inputs: &[&str], attributes: [Message; N]) -> String {
        let output = format!("{} (step {})", self.outputs[0], self.steps.len());
        self.steps.push(message(&self.title, operator, inputs, &[&output], attributes));
        output
    }

    fn constant(&mut self, number: f32) -> String {
        self.step("Constant", &[], [float("value_float", number)])
    }

    /// Becomes the last of the steps.
    fn end(&mut self, operator: &str, inputs: &[&str]) {
        self.operator = operator.into();
        self.inputs = inputs.iter().map(|&input| input.into()).collect();
        self.outputs.truncate(1);
        self.attributes.clear();
    }

    /// Empty if it has none.
    fn input(&self, at: usize) -> String {
        self.inputs.get(at).cloned().unwrap_or_default()
    }

    fn attribute(&self, name: &str) -> Option<&Message> {
        self.attributes.iter().find(|attribute| attribute.text(attribute::NAME) == name)
    }

    fn take(&mut self, name: &str) -> Option<Message> {
        let at = self.attributes.iter().position(|attribute| attribute.text(attribute::NAME) == name)?;
        Some(self.attributes.remove(at))
    }

    fn default_to(&mut self, attribute: Message) {
        if self.attribute(&attribute.text(attribute::NAME)).is_none() {
            self.attributes.push(attribute);
        }
    }

    fn float(&self, name: &str, default: f32) -> f32 {
        self.attribute(name).map_or(default, |attribute| attribute.float(attribute::FLOAT).unwrap_or(0.0))
    }

    fn integer(&self, name: &str) -> Option<i64> {
        self.attribute(name).map(|attribute| attribute.integer(attribute::INTEGER).unwrap_or(0))
    }

    fn integers(&self, name: &str) -> Vec<i64> {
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

fn float(name: &str, value: f32) -> Message {
    named(name).with(attribute::FLOAT, [value])
}

fn integer(name: &str, value: i64) -> Message {
    named(name).with(attribute::INTEGER, [value])
}

fn integers(name: &str, values: &[i64]) -> Message {
    named(name).with(attribute::INTEGERS, values.iter().copied())
}
