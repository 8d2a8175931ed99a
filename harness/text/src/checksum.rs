//! The checksum of stored files.

/// The 32-bit FNV-1a hash. Stored files hold it, so it never changes.
///
/// ```
/// // A test vector from the description of FNV.
/// assert_eq!(flankbench_text::fnv1a(b"foobar"), 0xbf9c_f968);
/// ```
pub fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
