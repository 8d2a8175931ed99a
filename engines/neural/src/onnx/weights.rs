//! Tensors as rten wants them: inside the model, and with all floating point in 32 bits.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs,
    path::{Component, Path, PathBuf},
};

use flankbench_players::Options;

use super::proto::{
    Message, Wire, element,
    field::{entry, tensor},
};

/// What exporters add to a model's name for the file of its weights.
const ENDINGS: [&str; 2] = [".data", "_data"];

/// The content of a regular file. A pipe or a device might never end.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err("this is not a file".into()),
        _ => fs::read(path).map_err(|error| error.to_string()),
    }
}

/// The type in which rten is given numbers of this type.
pub(super) fn widened(element: i64) -> i64 {
    match element {
        element::FLOAT16 | element::BFLOAT16 | element::DOUBLE => element::FLOAT,
        other => other,
    }
}

/// The files in which a model keeps weights.
pub(super) struct Weights<'a> {
    model: &'a Path,
    options: &'a Options<'a>,
    /// The file that is named after the model, if there is one.
    namesake: Option<PathBuf>,
    /// By the names that the model has for them.
    files: HashMap<String, (PathBuf, Vec<u8>)>,
}

impl<'a> Weights<'a> {
    pub fn new(model: &'a Path, options: &'a Options) -> Self {
        let name = model.file_name().unwrap_or_default().display();
        let namesakes = ENDINGS.map(|ending| model.with_file_name(format!("{name}{ending}")));
        let namesakes: Vec<_> = namesakes.into_iter().filter(|path| path.is_file()).collect();
        namesakes.iter().for_each(|path| options.depend_on(path.clone()));
        Self { model, options, namesake: namesakes.into_iter().next(), files: HashMap::new() }
    }

    /// Brings a tensor's numbers into it, and widens them.
    pub fn mend(&mut self, tensor: &mut Message) -> Result<(), String> {
        if tensor.integer(tensor::DATA_LOCATION) == Some(1) {
            let name = tensor.text(tensor::NAME);
            let bytes = self.fetch(tensor).map_err(|cause| format!("the weights `{name}` {cause}"))?;
            tensor.set(tensor::RAW_DATA, [Wire::Bytes(bytes)]);
            tensor.remove(tensor::DATA_LOCATION);
        }
        widen(tensor);
        Ok(())
    }

    fn fetch(&mut self, tensor: &mut Message) -> Result<Vec<u8>, String> {
        let entries = tensor.take(tensor::EXTERNAL_DATA)?;
        let entry = |key| Some(entries.iter().find(|it| it.text(entry::KEY) == key)?.text(entry::VALUE));
        let number = |key| {
            let number = entry(key).map(|text| text.parse::<usize>()).transpose();
            number.map_err(|_| format!("have no whole number as their {key}"))
        };
        let (offset, length) = (number("offset")?.unwrap_or(0), number("length")?);
        let (path, bytes) = self.file(entry("location").unwrap_or_default())?;
        let part = bytes.get(offset..).and_then(|rest| rest.get(..length.unwrap_or(rest.len())));
        part.map(Vec::from).ok_or_else(|| format!("lie past the end of {}", path.display()))
    }

    /// The file that the model names, or else its namesake, since people rename the two together.
    fn file(&mut self, location: String) -> Result<&(PathBuf, Vec<u8>), String> {
        let is_first = self.files.is_empty();
        let slot = match self.files.entry(location) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let location = Path::new(slot.key());
        if !location.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(format!("are in {}, which is outside the model's folder", location.display()));
        }
        let named = self.model.with_file_name(location);
        let namesake = self.namesake.as_ref().filter(|_| is_first);
        let path = namesake.filter(|_| !named.exists()).unwrap_or(&named);
        let bytes = read(path).map_err(|cause| format!("are in {}: {cause}", path.display()))?;
        if self.namesake.as_ref() != Some(path) {
            self.options.depend_on(path.clone());
            if let Some(other) = namesake.filter(|other| read(other).is_ok_and(|other| other != bytes)) {
                let (path, other) = (path.display(), other.display());
                self.options
                    .warn(format!("its weights come from {path}, as the model says, and not from {other}"));
            }
        }
        Ok(slot.insert((path.clone(), bytes)))
    }
}

fn widen(tensor: &mut Message) {
    let floats: Vec<f32> = match tensor.integer(tensor::TYPE) {
        Some(element::FLOAT16) => halves(tensor).into_iter().map(from_float16).collect(),
        Some(element::BFLOAT16) => {
            halves(tensor).into_iter().map(|bits| f32::from_bits(u32::from(bits) << 16)).collect()
        }
        Some(element::DOUBLE) => {
            let arrays = tensor.bytes(tensor::RAW_DATA).chain(tensor.bytes(tensor::DOUBLE_DATA));
            arrays
                .flat_map(|bytes| bytes.as_chunks().0)
                .map(|&bytes| f64::from_le_bytes(bytes) as f32)
                .collect()
        }
        _ => return,
    };
    tensor.remove(tensor::INT32_DATA);
    tensor.remove(tensor::DOUBLE_DATA);
    tensor.set(tensor::TYPE, [element::FLOAT]);
    tensor.set(tensor::RAW_DATA, [Wire::Bytes(floats.into_iter().flat_map(f32::to_le_bytes).collect())]);
}

/// The bits of 16-bit numbers, which are stored either as bytes or as integers.
fn halves(tensor: &Message) -> Vec<u16> {
    let raw = tensor.bytes(tensor::RAW_DATA).flat_map(|bytes| bytes.as_chunks().0);
    let listed = tensor.integers(tensor::INT32_DATA).into_iter().map(|bits| bits as u16);
    raw.map(|&bytes| u16::from_le_bytes(bytes)).chain(listed).collect()
}

fn from_float16(bits: u16) -> f32 {
    let fraction = f32::from(bits & 0x3ff);
    let size = match i32::from(bits >> 10 & 0x1f) {
        0 => libm::ldexpf(fraction, -24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        exponent => libm::ldexpf(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 0 { size } else { -size }
}
