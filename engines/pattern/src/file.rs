//! The weights file: a signature, a version, a stream of numbers and a checksum. `docs/training.md`
//! gives the layout.

use std::{fs::File, io::Read, path::Path};

use flankbench_text::{Place, fnv1a};

use crate::weights::Weights;

const SIGNATURE: &[u8] = b"flankbench weights\n";
const VERSION: u8 = 1;
/// More than any weights take.
const MOST_BYTES: u64 = 64 << 20;

impl Weights {
    /// Reads a file.
    pub fn read(path: &Path) -> flankbench_text::Result<Self> {
        let place = Place::new(path.display());
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        read.map_err(|error| place.unreadable(error))?;
        Self::from_bytes(&bytes).map_err(|cause| place.error(cause))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = || "it is damaged or cut short".to_owned();
        let foreign = "it does not hold pattern weights, which `flankbench train` makes";
        let (&version, rest) =
            bytes.strip_prefix(SIGNATURE).ok_or(foreign)?.split_first().ok_or_else(damaged)?;
        if version != VERSION {
            return Err(format!("weights of format {version} need a newer flankbench"));
        }
        let (stream, sum) = rest.split_last_chunk().ok_or_else(damaged)?;
        let mut weights = Self::default();
        let mut left = stream;
        let whole = fnv1a(stream).to_le_bytes() == *sum
            && unpack(&mut left, weights.spreads.as_flattened_mut()).is_some()
            && unpack(&mut left, &mut weights.values).is_some()
            && left.is_empty();
        whole.then_some(weights).ok_or_else(damaged)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut stream = Vec::new();
        pack(self.spreads.as_flattened(), &mut stream);
        pack(&self.values, &mut stream);
        [SIGNATURE, &[VERSION], &stream, &fnv1a(&stream).to_le_bytes()].concat()
    }
}

/// An even code is a run of zeros, and an odd one a value, with its sign in the next bit.
fn pack(values: &[i16], stream: &mut Vec<u8>) {
    for run in values.chunk_by(|&one, &next| one == 0 && next == 0) {
        let mut code = match run[0] {
            0 => run.len() << 1,
            value => usize::from(value.unsigned_abs()) << 2 | usize::from(value < 0) << 1 | 1,
        };
        while code >= 0x80 {
            stream.push(code as u8 | 0x80);
            code >>= 7;
        }
        stream.push(code as u8);
    }
}

/// Fills `values`, which start as zeros.
fn unpack(stream: &mut &[u8], values: &mut [i16]) -> Option<()> {
    let mut at = 0;
    while at < values.len() {
        let length = stream.iter().take(4).position(|&byte| byte < 0x80)? + 1;
        let bytes = stream.split_off(..length)?;
        let code = bytes.iter().rev().fold(0, |code, byte| code << 7 | i32::from(byte & 0x7f));
        if code & 1 == 0 {
            at += code as usize >> 1;
        } else {
            values[at] = ((code >> 2) * (1 - (code & 2))).try_into().ok()?;
            at += 1;
        }
    }
    (at == values.len()).then_some(())
}
