//! Which row names the columns, and which two columns most likely hold the pairs.

use std::collections::HashSet;

use super::rows::Row;

/// What headers call the column of answers, the likeliest first.
const MEANING_NAMES: &str = "meaning definition translation back answer gloss bedeutung übersetzung traduction \
    traducción significado 释义 意思 翻译 词义 含义 答案 背面 意味 english 英文 英语 英語";
const BOOKKEEPING_NAMES: &str = "# id no nr number index guid tag note example sentence level lesson unit deck \
    type pos audio image date 序号 编号 标签 备注 例句 词性";
const OTHER_NAMES: &str = "word term front question expression vocabulary vocab phrase reading pronunciation side \
    column source target pinyin hanzi character simplified traditional kanji kana romaji chinese japanese korean \
    french german spanish italian russian portuguese deutsch englisch français anglais español inglés wort vokabel \
    mot palabra 单词 词语 词汇 生词 汉字 中文 汉语 拼音 读音 音标 日语 题目 问题 正面 简体 繁体 単語 日本語";
/// A title may stand above the header, but no more rows than this.
const HEADER_REACH: usize = 6;
/// Fewer rows than this show no pattern.
const FEWEST_ROWS: usize = 3;

fn is_among(names: &str, cell: &str) -> bool {
    let cell = cell.to_lowercase();
    let cell = cell.trim_end_matches(['.', ':']);
    names.split_whitespace().any(|name| name == cell || cell.strip_suffix('s') == Some(name))
}

/// Such as `Meaning`, `Side 1` or `Word (Chinese)`.
fn is_column_name(cell: &str) -> bool {
    let words =
        cell.split([' ', '_', '(', ')', '（', '）', '/']).filter(|word| word.len() > 1 || *word == "#");
    let is_known = |word: &str| {
        [MEANING_NAMES, BOOKKEEPING_NAMES, OTHER_NAMES].iter().any(|names| is_among(names, word))
    };
    let known: Vec<_> = words.map(is_known).collect();
    !known.is_empty() && !known.contains(&false)
}

/// The index of the row that names the columns, if one seems to.
pub fn find_header(rows: &[Row]) -> Option<usize> {
    let top = || rows.iter().take(HEADER_REACH).enumerate().filter(|(_, row)| row.fault.is_none());
    let names_in =
        |row: &Row| (0..row.cells.len()).filter(|&column| is_column_name(row.cell(column))).count();
    // A title fills fewer cells than the header under it.
    let widest = top().map(|(_, row)| row.filled()).max()?;
    let (index, first) = top().find(|(_, row)| row.filled() == widest || names_in(row) > 1)?;
    let is_first = top().all(|(above, row)| above >= index || row.filled() < 2);
    let below: Vec<_> = rows[index + 1..].iter().filter(|row| row.filled() > 1).collect();
    let stands_out = |column: usize| {
        let has_letters = |cell: &str| cell.contains(|c: char| c.is_ascii_alphabetic());
        let is_latin_word = first.cell(column).is_ascii() && has_letters(first.cell(column));
        let cells: Vec<_> =
            below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        is_latin_word
            && cells.len() >= FEWEST_ROWS
            && 20 * cells.iter().filter(|cell| has_letters(cell)).count() < cells.len()
    };
    let is_header = names_in(first) > 1 || (is_first && (0..first.cells.len()).any(stands_out));
    is_header.then_some(index)
}

/// Counted from 0. Anki puts a card's front and back first. Elsewhere a reading often stands between them.
pub fn likely(rows: &[Row], names: &[String], candidates: &[usize], is_from_anki: bool) -> [usize; 2] {
    let rows: Vec<_> = rows.iter().filter(|row| row.fault.is_none() && row.filled() > 1).collect();
    let name = |column: usize| names.get(column).map_or("", String::as_str);
    let holds_words = |&column: &usize| {
        let cells: Vec<_> = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        let is_varied = 2 * cells.iter().collect::<HashSet<_>>().len() > rows.len();
        is_varied && !counts_up(&cells) && !is_among(BOOKKEEPING_NAMES, name(column))
    };
    let useful: Vec<_> = candidates.iter().copied().filter(holds_words).collect();
    match if useful.len() < 2 { candidates } else { &useful } {
        [first, second, ..] if is_from_anki || useful.len() < 2 => [*first, *second],
        [first, others @ .., last] => {
            let called =
                |meaning| others.iter().chain([last]).find(|&&column| is_among(meaning, name(column)));
            [*first, *MEANING_NAMES.split_whitespace().find_map(called).unwrap_or(last)]
        }
        _ => [0, 1],
    }
}

fn counts_up(cells: &[&str]) -> bool {
    let numbers: Option<Vec<u64>> =
        cells.iter().map(|cell| cell.trim_end_matches(['.', ')']).parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted())
}
