//! Operators that rten lacks, or reads otherwise than the standard says, in terms of those that it has.

use std::collections::HashMap;

use super::{
    node::{Node, float, integer, integers},
    proto::{
        Message, element,
        field::{attribute, tensor},
    },
    weights::widened,
};

/// What a node's meaning depends on.
pub(super) struct Context {
    /// The version of the standard operators.
    pub opset: i64,
    /// The element type and the shape of each constant, by name.
    pub weights: HashMap<String, (i64, Vec<i64>)>,
}

impl Context {
    pub fn note(&mut self, name: String, tensor: &Message) {
        let element = tensor.integer(tensor::TYPE).unwrap_or_default();
        self.weights.insert(name, (element, tensor.integers(tensor::DIMENSIONS)));
    }

    fn shape(&self, name: &str) -> Option<&[i64]> {
        self.weights.get(name).map(|(_, shape)| &shape[..])
    }

    fn is_unsigned(&self, name: &str) -> bool {
        self.weights.get(name).is_some_and(|&(element, _)| element == element::UINT8)
    }
}

impl Node {
    /// The nodes that rten is given in its place.
    pub fn lower(mut self, context: &mut Context) -> Result<Vec<Message>, String> {
        if matches!(&*self.domain, "" | "ai.onnx") {
            self.complete(context)?;
            self.expand(context);
        }
        Ok(self.into_messages())
    }

    /// Spells out defaults, and puts older forms into the present one.
    fn complete(&mut self, context: &mut Context) -> Result<(), String> {
        match &*self.operator {
            "Constant" => {
                let values = self.attribute("value").map(|value| value.messages(attribute::TENSOR));
                for value in values.transpose()?.unwrap_or_default() {
                    context.note(self.outputs[0].clone(), &value);
                }
            }
            "Conv" | "ConvInteger" | "ConvTranspose" => {
                // rten counts the dimensions by the kernel's shape, and takes their lengths from the weights.
                let weights = context.shape(&self.input(1)).and_then(|shape| shape.get(2..));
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
                // rten casts to no integers but those of 32 bits.
                let to =
                    to.map(
                        |to| if element::SHORT_INTEGERS.contains(&to) { element::INT32 } else { widened(to) },
                    );
                self.attributes.extend(to.map(|to| integer("to", to)));
            }
            "QuantizeLinear" | "DequantizeLinear" if context.shape(&self.input(1)) == Some(&[1]) => {
                for at in 1..self.inputs.len() {
                    self.inputs[at] = self.reshape(&self.input(at), &[]);
                }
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
            "Dropout" => self.end("Identity", &[x]),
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
            "ReduceL1" => {
                let sizes = self.step("Abs", &[x], []);
                let sum = self.reduce("ReduceSum", &sizes, self.attributes.clone());
                self.end("Identity", &[&sum]);
            }
            "ReduceLogSumExp" => {
                let attributes = self.attributes.clone();
                self.take("keepdims");
                let offset = self.reduce("ReduceMax", x, self.attributes.clone());
                let shifted = self.step("Sub", &[x, &offset], []);
                let weights = self.step("Exp", &[&shifted], []);
                let sum = self.reduce("ReduceSum", &weights, attributes.clone());
                let (log, highest) = (self.step("Log", &[&sum], []), self.reduce("ReduceMax", x, attributes));
                self.end("Add", &[&log, &highest]);
            }
            "RMSNormalization" => {
                let rows = self.step("Flatten", &[x], [integer("axis", self.integer("axis").unwrap_or(-1))]);
                let normal = self.divide_by_root_mean_square(&rows);
                let normal = self.reshape_as(&normal, x);
                self.end("Mul", &[&normal, &self.input(1)]);
            }
            "GroupNormalization" if context.opset >= 21 => self.normalize_groups(x),
            "Attention" if self.is_plain_attention() => self.attend(x),
            // rten pads with the wrong number where there is a zero point.
            "ConvInteger" if self.is_padded() => {
                let mut for_each_filter = vec![1; self.integers("kernel_shape").len() + 2];
                for_each_filter[0] = -1;
                self.multiply_as_floats("Conv", &for_each_filter);
            }
            "MatMulInteger" if context.is_unsigned(&self.input(1)) => {
                self.multiply_as_floats("MatMul", &[-1])
            }
            // rten keeps truth values as integers, and would cut 0.5 down to false.
            "Cast" if self.integer("to") == Some(element::BOOL) => {
                let number = self.cast(x, element::FLOAT);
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
        let is_lower = self.auto_pad() == "SAME_LOWER";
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
                let list = self.list(&list.integers(attribute::INTEGERS));
                self.inputs.push(list);
            }
        }
    }

    /// A step that reduces over the node's own axes, which are an attribute or its second input.
    fn reduce(&mut self, operator: &str, x: &str, attributes: Vec<Message>) -> String {
        self.step(operator, &[x, &self.input(1)], attributes)
    }

    fn reshape(&mut self, x: &str, shape: &[i64]) -> String {
        let shape = self.list(shape);
        self.step("Reshape", &[x, &shape], [])
    }

    fn reshape_as(&mut self, x: &str, other: &str) -> String {
        let shape = self.step("Shape", &[other], []);
        self.step("Reshape", &[x, &shape], [])
    }

    fn is_padded(&self) -> bool {
        self.auto_pad().starts_with("SAME") || self.integers("pads").iter().any(|&pad| pad != 0)
    }

    fn auto_pad(&self) -> String {
        self.attribute("auto_pad").map_or_else(String::new, |pad| pad.text(attribute::STRING))
    }

    /// A product of quantized numbers, whose weights have their zero points in this shape.
    fn multiply_as_floats(&mut self, operator: &str, zero_points: &[i64]) {
        let [x, weights] = [(0, &[][..]), (1, zero_points)].map(|(at, shape)| {
            let numbers = self.cast(&self.input(at), element::FLOAT);
            if self.input(at + 2).is_empty() {
                return numbers;
            }
            let zero = self.cast(&self.input(at + 2), element::FLOAT);
            let zero = self.reshape(&zero, shape);
            self.step("Sub", &[&numbers, &zero], [])
        });
        let product = self.step(operator, &[&x, &weights], self.attributes.clone());
        let product = self.cast(&product, element::INT32);
        self.end("Identity", &[&product]);
    }

    fn cast(&mut self, x: &str, to: i64) -> String {
        self.step("Cast", &[x], [integer("to", to)])
    }

    /// Along the last dimension.
    fn divide_by_root_mean_square(&mut self, x: &str) -> String {
        let squares = self.step("Mul", &[x, x], []);
        let mean = self.step("ReduceMean", &[&squares], [integers("axes", &[-1])]);
        let epsilon = self.constant(self.float("epsilon", 1e-5));
        let padded = self.step("Add", &[&mean, &epsilon], []);
        let root = self.step("Sqrt", &[&padded], []);
        self.step("Div", &[x, &root], [])
    }

    fn normalize_groups(&mut self, x: &str) {
        let groups = self.reshape(x, &[0, self.integer("num_groups").unwrap_or(1), -1]);
        let mean = self.step("ReduceMean", &[&groups], [integers("axes", &[-1])]);
        let centred = self.step("Sub", &[&groups, &mean], []);
        let normal = self.divide_by_root_mean_square(&centred);
        let channels = self.reshape(x, &[0, 0, -1]);
        let normal = self.reshape_as(&normal, &channels);
        let [scale, bias] = [1, 2].map(|at| self.reshape(&self.input(at), &[-1, 1]));
        let scaled = self.step("Mul", &[&normal, &scale], []);
        let shifted = self.step("Add", &[&scaled, &bias], []);
        let shape = self.step("Shape", &[x], []);
        self.end("Reshape", &[&shifted, &shape]);
    }

    /// Whether its heads have a dimension of their own, and it has no mask, cache or cap.
    fn is_plain_attention(&self) -> bool {
        self.inputs.iter().skip(3).all(String::is_empty)
            && ["is_causal", "q_num_heads"].iter().all(|name| self.integer(name).unwrap_or(0) == 0)
            && self.float("softcap", 0.0) == 0.0
    }

    fn attend(&mut self, queries: &str) {
        let keys = self.step("Transpose", &[&self.input(1)], [integers("perm", &[0, 1, 3, 2])]);
        let scores = self.step("MatMul", &[queries, &keys], []);
        let divisor = if self.attribute("scale").is_some() {
            self.constant(self.float("scale", 1.0).recip())
        } else {
            let width = self.step("Shape", &[queries], [integer("start", -1)]);
            let width = self.cast(&width, element::FLOAT);
            self.step("Sqrt", &[&width], [])
        };
        let scores = self.step("Div", &[&scores, &divisor], []);
        let weights = self.step("Softmax", &[&scores], []);
        self.end("MatMul", &[&weights, &self.input(2)]);
    }
}
