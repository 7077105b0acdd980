//! Writes the floats on which C libraries disagree: any number in `%a`, and infinity and NaN in every
//! format. Replays have the GNU library's spelling, so this has it too.

const FRACTION_DIGITS: usize = 13;

/// `format` is one conversion that Lua has checked, such as `%-12.3a`.
pub fn write(format: &str, number: f64) -> String {
    let inside = format.trim_start_matches('%').trim_end_matches(char::is_alphabetic);
    let sizes = inside.trim_start_matches(['-', '+', '#', '0', ' ']);
    let has_flag = |flag| inside[..inside.len() - sizes.len()].contains(flag);
    let (width, precision) = match sizes.split_once('.') {
        Some((width, precision)) => (width, Some(precision.parse().unwrap_or(0))),
        None => (sizes, None),
    };
    let width: usize = width.parse().unwrap_or(0);

    let sign = match number.is_sign_negative() {
        true => "-",
        false if has_flag('+') => "+",
        false if has_flag(' ') => " ",
        false => "",
    };
    let text = if number.is_finite() {
        let zero_padded =
            if has_flag('0') && !has_flag('-') { width.saturating_sub(sign.len() + 2) } else { 0 };
        format!("{sign}0x{:0>zero_padded$}", hexadecimal(number.abs(), precision, has_flag('#')))
    } else {
        format!("{sign}{}", if number.is_nan() { "nan" } else { "inf" })
    };
    let text = if has_flag('-') { format!("{text:<width$}") } else { format!("{text:>width$}") };
    if format.ends_with(char::is_uppercase) { text.to_uppercase() } else { text }
}

/// Such as `1.8p-1`. Without a `precision` it has just the digits that it needs.
fn hexadecimal(number: f64, precision: Option<usize>, keeps_point: bool) -> String {
    const ONE: u64 = 1 << (4 * FRACTION_DIGITS);
    let (fraction, biased) = (number.to_bits() % ONE, (number.to_bits() / ONE) as i32);
    let (mut digits, exponent) = match biased {
        0 if fraction == 0 => (0, 0),
        0 => (fraction, -1022),
        _ => (ONE + fraction, biased - 1023),
    };
    if let Some(kept @ ..FRACTION_DIGITS) = precision {
        // A tie goes to the even digit.
        let unit = ONE >> (4 * kept);
        digits = (digits + unit / 2 - 1 + digits / unit % 2) / unit * unit;
    }
    let fraction = format!("{:0FRACTION_DIGITS$x}", digits % ONE);
    let fraction = format!("{:0<1$}", fraction.trim_end_matches('0'), precision.unwrap_or(0));
    let point = if keeps_point || !fraction.is_empty() { "." } else { "" };
    format!("{}{point}{fraction}p{exponent:+}", digits / ONE)
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use std::ffi::{CStr, CString, c_char, c_int};

    unsafe extern "C" {
        fn snprintf(text: *mut c_char, size: usize, format: *const c_char, ...) -> c_int;
    }

    #[track_caller]
    fn assert_as_in_c(format: &str, number: f64) {
        let (mut text, c_format) = ([0_u8; 200], CString::new(format).unwrap());
        // SAFETY: the format takes one float, and the size is that of the buffer.
        unsafe { snprintf(text.as_mut_ptr().cast(), text.len(), c_format.as_ptr(), number) };
        let expected = CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap();
        assert_eq!(super::write(format, number), expected, "{format} of {number:e}");
    }

    #[test]
    fn it_agrees_with_the_gnu_library() {
        let special = [f64::INFINITY, f64::NAN];
        let edges = [
            0.0,
            1.0,
            1.5,
            2.5,
            1.03125,
            1.09375,
            1.999_999,
            5e-324,
            2.225e-308,
            f64::MIN_POSITIVE,
            f64::MAX,
        ];
        let scattered = (1..200_u64).map(|n| f64::from_bits(n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1));
        let numbers: Vec<_> =
            special.into_iter().chain(edges).chain(scattered).flat_map(|n| [n, -n]).collect();
        for flags in ["", "-", "+", " ", "#", "0", "-0", "+ #0"] {
            for sizes in ["", "3", "30", ".", ".0", ".1", "20.5", ".12", ".13", "99.20"] {
                for &number in &numbers {
                    for letter in if number.is_finite() { "aA" } else { "aAeEfgG" }.chars() {
                        assert_as_in_c(&format!("%{flags}{sizes}{letter}"), number);
                    }
                }
            }
        }
    }
}
