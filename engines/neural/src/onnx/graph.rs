//! Rewriting an ONNX graph into one that rten runs and that computes the same.

use std::collections::HashMap;

use super::{
    node::Node,
    operators::Context,
    proto::{
        Message, element,
        field::{attribute, graph, model, opset, tensor, value_info},
    },
    weights::{Weights, widened},
};

/// Branches and loops within each other. A limit keeps a damaged file from overflowing the stack.
const MOST_NESTED: usize = 32;

/// A model for rten, and what was seen in it that rten does not tell.
pub(super) struct Mended {
    pub bytes: Vec<u8>,
    pub facts: Facts,
}

#[derive(Default)]
pub(super) struct Facts {
    /// The inputs that hold truth values.
    pub boolean_inputs: Vec<String>,
    /// Whether an output holds probabilities, where its last operator shows that.
    pub is_probability: HashMap<String, bool>,
}

pub(super) fn mend(bytes: Vec<u8>, mut weights: Weights) -> Result<Mended, String> {
    let mut model = Message::parse(&bytes)?;
    drop(bytes);
    let opsets = model.messages(model::OPSET)?;
    let standard = opsets.iter().find(|set| matches!(&*set.text(opset::DOMAIN), "" | "ai.onnx"));
    let opset = standard.and_then(|set| set.integer(opset::VERSION)).unwrap_or(i64::MAX);
    let mut context = Context { opset, weights: HashMap::new() };
    let mut facts = None;
    model.edit(model::GRAPH, |graph| {
        facts = Some(mend_graph(graph, &mut context, &mut weights, 0)?);
        Ok(())
    })?;
    Ok(Mended { facts: facts.ok_or("it holds no graph")?, bytes: model.into_bytes() })
}

fn mend_graph(
    graph: &mut Message,
    context: &mut Context,
    weights: &mut Weights,
    depth: usize,
) -> Result<Facts, String> {
    if depth > MOST_NESTED {
        return Err(format!("its graphs are nested more than {MOST_NESTED} deep"));
    }
    let mut facts = Facts::default();
    graph.edit(graph::INITIALIZER, |initializer| {
        context.note(initializer.text(tensor::NAME), initializer);
        weights.mend(initializer)
    })?;
    if depth == 0 {
        // Weights that are listed as inputs could be replaced by the caller, but need not be.
        let mut inputs = graph.take(graph::INPUT)?;
        inputs.retain(|input| !context.weights.contains_key(&input.text(value_info::NAME)));
        graph.set(graph::INPUT, inputs);
    }
    for list in [graph::INPUT, graph::OUTPUT, graph::VALUE_INFO] {
        graph.edit(list, |value| {
            if widen_type(value)? == element::BOOL && list == graph::INPUT {
                facts.boolean_inputs.push(value.text(value_info::NAME));
            }
            Ok(())
        })?;
    }

    let (mut nodes, mut is_probability) = (Vec::new(), HashMap::new());
    for node in graph.take(graph::NODE)? {
        let mut node = Node::new(node)?;
        for attribute in &mut node.attributes {
            attribute.edit(attribute::TENSOR, |tensor| weights.mend(tensor))?;
            attribute
                .edit(attribute::GRAPH, |inner| mend_graph(inner, context, weights, depth + 1).map(drop))?;
        }
        if let (Some(output), Some(gives)) =
            (node.outputs.first(), gives_probabilities(&node, &is_probability))
        {
            is_probability.insert(output.clone(), gives);
        }
        nodes.extend(node.lower(context)?);
    }
    graph.set(graph::NODE, nodes);
    Ok(Facts { is_probability, ..facts })
}

/// Widens the type that is declared for a value, and gives the one that it had.
fn widen_type(value: &mut Message) -> Result<i64, String> {
    let mut declared = 0;
    value.edit(value_info::TYPE, |of_value| {
        of_value.edit(value_info::TENSOR_TYPE, |of_tensor| {
            declared = of_tensor.integer(value_info::ELEMENT_TYPE).unwrap_or_default();
            of_tensor.set(value_info::ELEMENT_TYPE, [widened(declared)]);
            Ok(())
        })
    })?;
    Ok(declared)
}

/// Whether a node gives probabilities, if that follows from its operator or from what is `known` of its input.
fn gives_probabilities(node: &Node, known: &HashMap<String, bool>) -> Option<bool> {
    match &*node.operator {
        "Softmax" | "Sigmoid" | "HardSigmoid" => Some(true),
        "LogSoftmax" | "Tanh" | "Softsign" | "Gemm" | "MatMul" | "Conv" => Some(false),
        "Cast" | "Dropout" | "Flatten" | "Gather" | "Identity" | "Reshape" | "Slice" | "Squeeze"
        | "Transpose" | "Unsqueeze" => known.get(node.inputs.first()?).copied(),
        _ => None,
    }
}
