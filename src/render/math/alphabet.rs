//! Unicode's mathematical alphabets, which carry a font in the character itself.

use super::tree::Font;

/// Letters that Unicode had before the alphabets, and the gaps that they leave there.
const EARLIER: &str = "ℎℬℰℱℋℐℒℳℛℯℊℴℭℌℑℜℨℂℍℕℙℚℝℤ";
const GAPS: [u32; 24] = [
    0x1d455, 0x1d49d, 0x1d4a0, 0x1d4a1, 0x1d4a3, 0x1d4a4, 0x1d4a7, 0x1d4a8, 0x1d4ad, 0x1d4ba,
    0x1d4bc, 0x1d4c4, 0x1d506, 0x1d50b, 0x1d50c, 0x1d515, 0x1d51d, 0x1d53a, 0x1d53f, 0x1d545,
    0x1d547, 0x1d548, 0x1d549, 0x1d551,
];
const LATIN: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
const DIGITS: &str = "0123456789";

/// Where each of a font's alphabets starts.
fn alphabets(font: Font) -> &'static [(&'static str, u32)] {
    match font {
        Font::UpRight | Font::Italic => &[],
        Font::Bold => &[(LATIN, 0x1d400), (GREEK, 0x1d6a8), (DIGITS, 0x1d7ce)],
        Font::BoldItalic | Font::BoldSymbol => {
            &[(LATIN, 0x1d468), (GREEK, 0x1d71c), (DIGITS, 0x1d7ce)]
        }
        Font::Script => &[(LATIN, 0x1d49c)],
        Font::BoldScript => &[(LATIN, 0x1d4d0)],
        Font::Fraktur => &[(LATIN, 0x1d504)],
        Font::DoubleStruck | Font::DoubleStruckItalic => &[(LATIN, 0x1d538), (DIGITS, 0x1d7d8)],
        Font::BoldFraktur => &[(LATIN, 0x1d56c)],
        Font::SansSerif => &[(LATIN, 0x1d5a0), (DIGITS, 0x1d7e2)],
        Font::BoldSansSerif => &[(LATIN, 0x1d5d4), (GREEK, 0x1d756), (DIGITS, 0x1d7ec)],
        Font::SansSerifItalic => &[(LATIN, 0x1d608)],
        Font::SansSerifBoldItalic => &[(LATIN, 0x1d63c), (GREEK, 0x1d790)],
        Font::Monospace => &[(LATIN, 0x1d670), (DIGITS, 0x1d7f6)],
    }
}

/// The character in a font, or as it is if the font doesn't have it.
pub fn letter(character: char, font: Option<Font>) -> char {
    let styled = font
        .map_or(&[][..], alphabets)
        .iter()
        .find_map(|(letters, start)| {
            let code = start + letters.chars().position(|letter| letter == character)? as u32;
            GAPS.iter()
                .position(|&gap| gap == code)
                .map_or(char::from_u32(code), |at| EARLIER.chars().nth(at))
        });
    styled.unwrap_or(character)
}

pub fn word(text: &str, font: Option<Font>) -> String {
    text.chars()
        .map(|character| letter(character, font))
        .collect()
}
