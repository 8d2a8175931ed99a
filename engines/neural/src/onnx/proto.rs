//! Just enough of Protocol Buffers to edit an ONNX file. Fields that are not touched are written back as they were.

/// The numbers of the fields that are used, from `onnx.proto`, by message.
pub(super) mod field {
    pub mod model {
        pub const GRAPH: u64 = 7;
        pub const OPSET: u64 = 8;
    }
    pub mod opset {
        pub const DOMAIN: u64 = 1;
        pub const VERSION: u64 = 2;
    }
    pub mod graph {
        pub const NODE: u64 = 1;
        pub const INITIALIZER: u64 = 5;
        pub const INPUT: u64 = 11;
        pub const OUTPUT: u64 = 12;
        pub const VALUE_INFO: u64 = 13;
    }
    pub mod node {
        pub const INPUT: u64 = 1;
        pub const OUTPUT: u64 = 2;
        pub const NAME: u64 = 3;
        pub const OPERATOR: u64 = 4;
        pub const ATTRIBUTE: u64 = 5;
        pub const DOMAIN: u64 = 7;
    }
    pub mod attribute {
        pub const NAME: u64 = 1;
        pub const FLOAT: u64 = 2;
        pub const INTEGER: u64 = 3;
        pub const STRING: u64 = 4;
        pub const TENSOR: u64 = 5;
        pub const GRAPH: u64 = 6;
        pub const INTEGERS: u64 = 8;
    }
    pub mod tensor {
        pub const DIMENSIONS: u64 = 1;
        pub const TYPE: u64 = 2;
        pub const INT32_DATA: u64 = 5;
        pub const NAME: u64 = 8;
        pub const RAW_DATA: u64 = 9;
        pub const DOUBLE_DATA: u64 = 10;
        pub const EXTERNAL_DATA: u64 = 13;
        pub const DATA_LOCATION: u64 = 14;
    }
    pub mod entry {
        pub const KEY: u64 = 1;
        pub const VALUE: u64 = 2;
    }
    pub mod value_info {
        pub const NAME: u64 = 1;
        pub const TYPE: u64 = 2;
        /// Within its type.
        pub const TENSOR_TYPE: u64 = 1;
        /// Within that.
        pub const ELEMENT_TYPE: u64 = 1;
    }
}

/// The numbers of ONNX's element types.
pub(super) mod element {
    pub const FLOAT: i64 = 1;
    /// Of 8 and 16 bits, with and without a sign.
    pub const SHORT_INTEGERS: [i64; 4] = [2, 3, 4, 5];
    pub const UINT8: i64 = 2;
    pub const INT32: i64 = 6;
    pub const BOOL: i64 = 9;
    pub const FLOAT16: i64 = 10;
    pub const DOUBLE: i64 = 11;
    pub const BFLOAT16: i64 = 16;
}

const MALFORMED: &str = "it is damaged, cut short or of another format";

/// A field's value as it is stored. Text, arrays and inner messages are all bytes.
#[derive(Clone)]
pub(super) enum Wire {
    Varint(u64),
    Fixed64([u8; 8]),
    Bytes(Vec<u8>),
    Fixed32([u8; 4]),
}

impl From<i64> for Wire {
    fn from(integer: i64) -> Self {
        Self::Varint(integer as u64)
    }
}

impl From<f32> for Wire {
    fn from(float: f32) -> Self {
        Self::Fixed32(float.to_le_bytes())
    }
}

impl From<&str> for Wire {
    fn from(text: &str) -> Self {
        Self::Bytes(text.into())
    }
}

impl From<Message> for Wire {
    fn from(message: Message) -> Self {
        Self::Bytes(message.into_bytes())
    }
}

/// Fields in their order, each with its number.
#[derive(Clone, Default)]
pub(super) struct Message(Vec<(u64, Wire)>);

impl Message {
    pub fn parse(mut bytes: &[u8]) -> Result<Self, String> {
        let mut fields = Vec::new();
        while !bytes.is_empty() {
            fields.push(read_field(&mut bytes).ok_or(MALFORMED)?);
        }
        Ok(Self(fields))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (number, value) in self.0 {
            let mut tag = |wire_type| write_varint(number << 3 | wire_type, &mut bytes);
            match value {
                Wire::Varint(integer) => {
                    tag(0);
                    write_varint(integer, &mut bytes);
                }
                Wire::Fixed64(value) => {
                    tag(1);
                    bytes.extend(value);
                }
                Wire::Bytes(value) => {
                    tag(2);
                    write_varint(value.len() as u64, &mut bytes);
                    bytes.extend(value);
                }
                Wire::Fixed32(value) => {
                    tag(5);
                    bytes.extend(value);
                }
            }
        }
        bytes
    }

    fn values(&self, number: u64) -> impl Iterator<Item = &Wire> {
        self.0.iter().filter(move |field| field.0 == number).map(|field| &field.1)
    }

    pub fn bytes(&self, number: u64) -> impl Iterator<Item = &[u8]> {
        self.values(number)
            .filter_map(|value| if let Wire::Bytes(bytes) = value { Some(&bytes[..]) } else { None })
    }

    pub fn texts(&self, number: u64) -> Vec<String> {
        self.bytes(number).map(|bytes| String::from_utf8_lossy(bytes).into()).collect()
    }

    /// Empty if the field is missing.
    pub fn text(&self, number: u64) -> String {
        self.texts(number).pop().unwrap_or_default()
    }

    /// Whether they are packed or not.
    pub fn integers(&self, number: u64) -> Vec<i64> {
        let mut integers = Vec::new();
        for value in self.values(number) {
            match value {
                Wire::Varint(integer) => integers.push(*integer as i64),
                Wire::Bytes(packed) => {
                    let mut rest = &packed[..];
                    integers
                        .extend(std::iter::from_fn(|| read_varint(&mut rest)).map(|integer| integer as i64));
                }
                _ => {}
            }
        }
        integers
    }

    pub fn integer(&self, number: u64) -> Option<i64> {
        self.integers(number).pop()
    }

    pub fn float(&self, number: u64) -> Option<f32> {
        let Wire::Fixed32(bytes) = self.values(number).last()? else { return None };
        Some(f32::from_le_bytes(*bytes))
    }

    pub fn messages(&self, number: u64) -> Result<Vec<Self>, String> {
        self.bytes(number).map(Self::parse).collect()
    }

    /// Removes the inner messages of this number, and gives them.
    pub fn take(&mut self, number: u64) -> Result<Vec<Self>, String> {
        let messages = self.messages(number)?;
        self.remove(number);
        Ok(messages)
    }

    /// Changes each inner message of this number.
    pub fn edit(
        &mut self,
        number: u64,
        mut change: impl FnMut(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        for (_, value) in self.0.iter_mut().filter(|field| field.0 == number) {
            if let Wire::Bytes(bytes) = value {
                let mut inner = Self::parse(&std::mem::take(bytes))?;
                change(&mut inner)?;
                *value = inner.into();
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, number: u64) {
        self.0.retain(|field| field.0 != number);
    }

    /// Puts these values in place of any that the field has.
    pub fn set<T: Into<Wire>>(&mut self, number: u64, values: impl IntoIterator<Item = T>) {
        self.remove(number);
        self.0.extend(values.into_iter().map(|value| (number, value.into())));
    }

    #[must_use]
    pub fn with<T: Into<Wire>>(mut self, number: u64, values: impl IntoIterator<Item = T>) -> Self {
        self.set(number, values);
        self
    }
}

fn read_field(bytes: &mut &[u8]) -> Option<(u64, Wire)> {
    let tag = read_varint(bytes)?;
    let value = match tag & 7 {
        0 => Wire::Varint(read_varint(bytes)?),
        1 => Wire::Fixed64(bytes.split_off(..8)?.try_into().ok()?),
        2 => {
            let length = usize::try_from(read_varint(bytes)?).ok()?;
            Wire::Bytes(bytes.split_off(..length)?.into())
        }
        5 => Wire::Fixed32(bytes.split_off(..4)?.try_into().ok()?),
        _ => return None,
    };
    (tag >> 3 != 0).then_some((tag >> 3, value))
}

fn read_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut integer = 0;
    for shift in (0..64).step_by(7) {
        let byte = bytes.split_off_first()?;
        integer |= u64::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(integer);
        }
    }
    None
}

fn write_varint(mut integer: u64, bytes: &mut Vec<u8>) {
    while integer >= 0x80 {
        bytes.push(integer as u8 | 0x80);
        integer >>= 7;
    }
    bytes.push(integer as u8);
}
