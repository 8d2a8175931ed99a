//! Running an rten model on one thread.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use rten::{Model, NodeId, RunOptions, ThreadPool, Value};

type Inputs = Vec<(NodeId, Value)>;

/// A model, and the nodes of the outputs that are wanted.
#[derive(Clone)]
pub(crate) struct Graph {
    pub model: Arc<Model>,
    pub outputs: Vec<NodeId>,
}

/// A thread that runs a model until this is dropped. One is enough, since games run in parallel
/// already, and rten's sums may depend on how many threads share them.
///
/// The caller waits on a channel and not on rten's pool. If it is a rayon worker, it would else take up
/// other jobs meanwhile, and one of those may be a game that waits for this very batch.
pub(crate) struct Runner {
    inputs: Sender<Inputs>,
    outputs: Receiver<Result<Vec<Value>, String>>,
}

impl Runner {
    pub fn start(Graph { model, outputs: nodes }: Graph) -> Result<Self, String> {
        let ((inputs, requests), (replies, outputs)) = (mpsc::channel::<Inputs>(), mpsc::channel());
        let pool = Arc::new(ThreadPool::with_num_threads(1));
        let options = RunOptions::default().with_thread_pool(Some(pool.clone()));
        let serve = move || {
            for inputs in requests {
                let inputs = inputs.into_iter().map(|(node, value)| (node, value.into())).collect();
                let result = model.run(inputs, &nodes, Some(options.clone()));
                _ = replies.send(result.map_err(|error| error.to_string()));
            }
        };
        let started = thread::Builder::new().spawn(move || pool.run(serve));
        started.map(|_| Self { inputs, outputs }).map_err(|error| format!("cannot start a thread: {error}"))
    }

    pub fn run(&self, inputs: Inputs) -> Result<Vec<Value>, String> {
        _ = self.inputs.send(inputs);
        let outputs = self.outputs.recv().unwrap_or_else(|_| Err("rten panicked".into()));
        outputs.map_err(|cause| format!("the model does not run: {cause}"))
    }
}
