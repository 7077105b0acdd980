//! `import` for a word list.

use std::path::Path;

use super::overwrite::with_backup;
use super::{Outcome, print, report};
use crate::content::word_list::{Choices, Separator, Unclear, WordList};
use crate::content::write_atomic;
use crate::editor::word_list::{self, MAX_PAIRS};
use crate::problem::{Problem, printable};
use crate::text::Language::English;

/// Later lines that give no pair are only counted.
const MAX_NAMED_FAULTS: usize = 100;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a word list")]
pub struct WordOptions {
    /// The two columns to pair, counted from 1
    #[arg(long, value_name = "A,B", value_parser = parse_columns)]
    columns: Option<[usize; 2]>,
    /// What stands between the columns: tab, comma, semicolon, space, or the sign itself
    #[arg(long, value_name = "S", value_parser = parse_separator)]
    separator: Option<Separator>,
    /// Whether the first row names the columns
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    header: Option<bool>,
}

fn parse_columns(text: &str) -> Result<[usize; 2], String> {
    let column = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let columns = text.split_once([',', '，']).and_then(|(one, other)| Some([column(one)?, column(other)?]));
    columns
        .filter(|[one, other]| one != other)
        .ok_or_else(|| "give two different columns, counted from 1, as in 1,3".into())
}

fn parse_separator(name: &str) -> Result<Separator, String> {
    Separator::named(name)
        .ok_or_else(|| format!("the separators are {}", Separator::ALL.map(Separator::id).join(", ")))
}

pub fn run(file: &Path, text: &str, output: &Path, options: &WordOptions) -> Outcome {
    let named = |problem: Problem| problem.in_file(file.display());
    let WordOptions { columns, separator, header } = *options;
    let choices = Choices { columns, separator, has_header: header, ..Choices::for_file(file) };
    let list = WordList::read(text, choices).map_err(|unclear| named(refusal(unclear, text)))?;
    if let Some(missing) = columns.into_iter().flatten().find(|column| !list.table.columns.contains(column)) {
        let problem = Problem::error(format!("this list has nothing in column {}", missing + 1));
        return Err(named(problem.with_help(columns_help(&list))).into());
    }
    remarks(&list, text, columns.is_some()).into_iter().map(named).for_each(report);
    let pairs: Vec<_> = list.pairs().cloned().collect();
    let Some([one, other]) = pairs.first() else {
        let help = format!(
            "its separator was taken to be `{}`; `--separator` names another",
            list.table.separator.id()
        );
        return Err(named(Problem::error("no line of this list gives a pair").with_help(help)).into());
    };
    if !word_list::fits(pairs.iter()) {
        return Err(named(Problem::error(English.fill("word_list.too_long", &[&MAX_PAIRS]))).into());
    }
    let name = output.file_stem().unwrap_or_default().to_string_lossy();
    with_backup(output, || write_atomic(output, word_list::in_one_file(&name, &pairs)))?;
    let count = if pairs.len() == 1 { "1 pair".into() } else { format!("{} pairs", pairs.len()) };
    print(printable(&format!("{}: {count}, starting with {one} = {other}", output.display())))
}

fn refusal(unclear: Unclear, text: &str) -> Problem {
    let problem = Problem::error(unclear.sentence(English));
    match text.lines().position(|line| !line.trim().is_empty()) {
        Some(index) if unclear != Unclear::Empty => {
            problem.at_line(index as u32 + 1, text).with_help("`--separator` names it".to_owned())
        }
        _ => problem,
    }
}

fn columns_help(list: &WordList) -> String {
    let names: Vec<_> = list.table.columns.iter().map(|&column| list.column_name(column)).collect();
    format!("`--columns A,B` chooses two of {}", names.join(", "))
}

/// A warning for all that was assumed or left out.
fn remarks(list: &WordList, text: &str, has_chosen_columns: bool) -> Vec<Problem> {
    let mut remarks = Vec::new();
    if list.table.columns.len() > 2 && !has_chosen_columns {
        let [one, other] = list.columns.map(|column| list.column_name(column));
        remarks.push(
            Problem::warning(format!("columns {one} and {other} were paired")).with_help(columns_help(list)),
        );
    }
    if let Some(line) = list.table.header_line {
        let header = Problem::warning("this line was taken for the names of the columns").at_line(line, text);
        remarks.push(header.with_help("`--header no` makes it a pair".to_owned()));
    }
    if list.table.was_numbered {
        remarks.push(Problem::warning("the numbers or bullets that start the lines were left out"));
    }
    for (line, fault) in list.faults().take(MAX_NAMED_FAULTS) {
        remarks.push(
            Problem::warning(format!("this line was skipped: {}", fault.sentence(English)))
                .at_line(line, text),
        );
    }
    let unnamed = list.faults().skip(MAX_NAMED_FAULTS).count();
    remarks.extend((unnamed > 0).then(|| Problem::warning(format!("{unnamed} more lines were skipped"))));
    remarks
}
