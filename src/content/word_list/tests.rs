use super::table::Table;
use super::*;
use crate::content::{MIB, read_text};

fn read_with(text: &str, choices: Choices) -> Vec<String> {
    let table = Table::read(text, choices).unwrap_or_else(|unclear| panic!("{unclear:?}: {text}"));
    let show = |line: Line| {
        line.pair.map_or_else(|fault| format!("{}: {fault:?}", line.number), |pair| pair.join("|"))
    };
    table.lines(table.likely_columns).into_iter().map(show).collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text, Choices::default())
}

fn unclear(text: &str) -> Unclear {
    Table::read(text, Choices::default()).err().unwrap()
}

#[test]
fn one_separator_serves_the_whole_list() {
    for sign in ["\t", " = ", "＝", ",", ", ", ";", "；", "：", ": ", " - ", " | ", " ", "   ", "\u{3000}"]
    {
        let text = format!("桥{sign}bridge\r\n\r\n冰淇淋{sign}ice cream\r\n船{sign}boat");
        assert_eq!(read(&text), ["桥|bridge", "冰淇淋|ice cream", "船|boat"], "{sign:?}");
    }
    assert_eq!(read("桥,bridge\n看,to look; to watch\n船,boat")[1], "看|to look; to watch");
    assert_eq!(read("你好：hello, hi\n再见：goodbye, bye")[0], "你好|hello, hi");
    assert_eq!(read("你好 hello, hi\n再见 goodbye, bye")[0], "你好|hello, hi");
    assert_eq!(read("1,000 = a thousand\n12:30 = noon, nearly"), ["1,000|a thousand", "12:30|noon, nearly"]);
    assert_eq!(read("a\t\tb\nlonger\tc"), ["a|b", "longer|c"]);
    assert_eq!(read("猫\t= cat\n狗\t= dog"), ["猫|cat", "狗|dog"]);
    assert_eq!(read("猫,cat;狗,dog;鱼,fish;"), ["猫|cat", "狗|dog", "鱼|fish"]);
    assert_eq!(read("sep=;\n1,5;a,b\n2,5;c,d"), ["1,5|a,b", "2,5|c,d"]);
    let csv = Choices { is_named_csv: true, ..Choices::default() };
    assert_eq!(read_with("3 + 4 = ?,7\n1 + 1 = ?,2", csv), ["3 + 4 = ?|7", "1 + 1 = ?|2"]);
}

#[test]
fn a_list_that_could_be_read_in_two_ways_or_none_is_not_guessed() {
    assert_eq!(unclear("ice cream\n12:30 midday\n1,000 thousand\n"), Unclear::NoSeparator);
    assert_eq!(unclear("ice cream\nhot dog"), Unclear::NoSeparator);
    assert_eq!(unclear("12:30 midday\n6:00 dawn"), Unclear::NoSeparator);
    assert_eq!(unclear("a,b;c\nd,e;f"), Unclear::Either(Separator::Comma, Separator::Semicolon));
    assert_eq!(unclear("#separator:tab\n\n"), Unclear::Empty);
    let spaces = Choices { separator: Some(Separator::Space), ..Choices::default() };
    assert_eq!(read_with("chat cat\nla glace ice", spaces), ["chat|cat", "2: TooManyParts"]);
}

#[test]
fn quotes_are_taken_off_and_a_broken_one_costs_only_its_line() {
    assert_eq!(read("桥,bridge\n路,\"road, path\"\n船, \"boat\""), ["桥|bridge", "路|road, path", "船|boat"]);
    assert_eq!(
        read("a,\"one\n\"\"two\"\"\"\n\nb,\nc,d\ne,f"),
        ["a|one; \"two\"", "4: Empty(1)", "c|d", "e|f"]
    );
    assert_eq!(read("a,b\nc,\"open\ne,f\ng,h"), ["a|b", "2: BrokenQuote", "e|f", "g|h"]);
    assert_eq!(read("a\t\"Hi\" she said\nb\t\"open\nc\td"), ["a|\"Hi\" she said", "b|\"open", "c|d"]);
}

#[test]
fn an_export_from_anki_gives_plain_words() {
    let text = "#separator:tab\n#html:true\n雨\train\n雪\t<b>snow</b>\n风\twind&nbsp;\n云\tcloud<br>\n";
    assert_eq!(read(text), ["雨|rain", "雪|snow", "风|wind", "云|cloud"]);
    let text = "#guid column:1\n#tags column:4\nx1\tcaf&eacute;[sound:a.mp3]\ta<br>b\tt\nx2\tx<sup>2</sup>\t<img src=a>\tu";
    assert_eq!(read(text), ["café|a; b", "4: Empty(2)"]);
    assert_eq!(read("a < b > c\t<noun> &lt;i&gt;\nR&D\t<i>x</i>"), ["a < b > c|<noun> <i>", "R&D|x"]);
    assert_eq!(read("#html:false\n<b>\tbold &amp;"), ["<b>|bold &amp;"]);
}

#[test]
fn a_header_and_a_title_are_no_pairs() {
    assert_eq!(read("\"Chinese\",\"English\"\n\"茶\",\"tea\""), ["茶|tea"]);
    assert_eq!(
        read("Kantonesisch,Plattdüütsch\n茶,Tee\n饭,Ries\n面,Nudeln"),
        ["茶|Tee", "饭|Ries", "面|Nudeln"]
    );
    let text = "Week 3,,\nWord,Meaning,Notes\nchat,cat,m.\nWord,Meaning,Notes\nchien,dog,old";
    assert_eq!(read(text), ["1: Heading", "chat|cat", "4: Heading", "chien|dog"]);
    assert_eq!(
        read("| Word | Meaning |\n|---|---|\n| chat | cat |\n| chien | dog |"),
        ["2: Heading", "chat|cat", "chien|dog"]
    );
    assert_eq!(read("word,meaning\n"), [""; 0]);
    let told = |has_header| Choices { has_header: Some(has_header), ..Choices::default() };
    assert_eq!(read_with("问题,question\n茶,tea", told(false)), ["问题|question", "茶|tea"]);
    assert_eq!(read_with("Ours,Theirs\nchat,cat", told(true)), ["chat|cat"]);
    assert_eq!(read("word = meaning\nchat = cat"), ["word|meaning", "chat|cat"]);
}

#[test]
fn numbering_is_taken_off_and_numbers_that_are_sides_stay() {
    let pairs = ["火车站|train station", "苹果|apple"];
    for text in [
        "1. 火车站 train station\n2. 苹果 apple",
        "1、火车站：train station\n2、苹果：apple",
        "1 火车站 train station\n2 苹果 apple",
        "1,火车站,train station\n2,苹果,apple",
        "- 火车站 = train station\n- 苹果 = apple",
    ] {
        assert_eq!(read(text), pairs, "{text}");
    }
    assert_eq!(read("1. = first\n2. = second"), ["1.|first", "2.|second"]);
    assert_eq!(read("1.5 = a\n2.5 = b"), ["1.5|a", "2.5|b"]);
    assert_eq!(read("1,one\n2,two"), ["1|one", "2|two"]);
}

#[test]
fn each_line_that_gives_no_pair_says_why() {
    let text = "# by me, for you\n桥,bridge\nice cream\n路,road, path\n,boat\n山,hill\n河,river\n湖,lake";
    assert_eq!(read(text)[..5], ["1: Comment", "桥|bridge", "3: OneSide", "4: TooManyParts", "5: Empty(0)"]);
}

#[test]
fn any_two_columns_can_be_chosen() {
    let table = Table::read("山,shān,mountain\n河,hé,river\n", Choices::default()).unwrap();
    assert_eq!((table.likely_columns, &table.columns[..], table.label(1)), ([0, 2], &[0, 1, 2][..], "shān"));
    assert_eq!(table.lines([1, 0])[1].pair, Ok(["hé".into(), "河".into()]));
}

#[test]
fn a_list_that_is_added_to_another_keeps_its_pairs() {
    let mut choices = Choices { columns: Some([1, 0]), ..Choices::default() };
    assert_eq!(joined("cat,猫\n", "dog,狗", &mut choices), "cat,猫\ndog,狗");
    let second = "#html:true\n鱼\tyú\t<b>fish</b>\nalone";
    assert_eq!(joined("cat,猫", second, &mut choices), "猫 = cat\n鱼 = yú\nalone");
    assert_eq!(choices, Choices::default());
}

#[test]
fn a_word_list_is_told_from_a_note() {
    assert!(is_word_list("猫\tcat\n狗\tdog") && is_word_list("a,b;c\nd,e;f"));
    for text in ["", "hello, world", "Dear Ann,\nthank you for the game.\nIt was fun.", "h8i9h10"] {
        assert!(!is_word_list(text), "{text}");
    }
}

#[test]
#[ignore = "needs ../shared/public"]
fn public_data_word_lists_give_their_pairs() {
    for (name, columns, pairs, faults, first) in [
        ("n5.csv", [0, 2], 718, 0, "ああ|Ah!, Oh!"),
        ("hskhsk_L1.txt", [0, 4], 150, 0, "爱|love"),
        ("anki_thiguka.tsv", [2, 3], 416, 7, "dasay|die"),
    ] {
        let path = format!("{}/../shared/public/{name}", env!("CARGO_MANIFEST_DIR"));
        let text = read_text(path, MIB, "list").unwrap();
        let table = Table::read(&text, Choices::default()).unwrap();
        let lines = table.lines(table.likely_columns);
        let good: Vec<_> = lines.iter().filter_map(|line| Some(line.pair.as_ref().ok()?.join("|"))).collect();
        assert_eq!(
            (table.likely_columns, good.len(), lines.len() - good.len()),
            (columns, pairs, faults),
            "{name}"
        );
        assert!(is_word_list(&text) && good[0] == first, "{name}");
        assert!(!good.iter().any(|pair| pair.contains("<br") || pair.contains("&nbsp")), "{name}");
    }
}
