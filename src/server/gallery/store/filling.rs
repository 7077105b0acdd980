//! A gallery of made-up packs and scores, for the benchmark. They go in by the same code as real ones, but
//! are neither checked nor proved.

use std::path::Path;

use super::connection::Store;
use crate::content::Edition;
use crate::level::Ranking;
use crate::model::{Millis, Status};
use crate::problem::Problem;
use crate::rules::Rng;
use crate::server::gallery::failure::Failure;
use crate::server::gallery::inspection::Upload;
use crate::server::gallery::proof::{Claim, Proved};
use crate::text::Text;
use crate::wire::gallery::{
    About, Browsing, Kind, Listing, Owner, RowQuery, RulesId, Sorting, Subject, TableAbout, TableId,
};

const ENGLISH: &str = "frost lake garden puzzle river moon lantern maze animal lesson winter castle market \
    bamboo harvest dragon island meadow temple sunset";
const CHINESE: &str =
    "冰霜 湖水 花园 谜题 河流 月亮 灯笼 迷宫 动物 课程 冬天 城堡 集市 竹林 丰收 神龙 海岛 草地 寺庙 夕阳";

pub struct FilledGallery {
    store: Store,
    subject: Subject,
}

impl FilledGallery {
    /// With `count` listed packs, of which the first has one table of `count` scores. Each pack draws ten of twenty
    /// common words in both languages, and its number as its author, as in `author17`.
    pub fn new(folder: &Path, count: u32) -> Result<Self, Problem> {
        let store = Store::open(folder)?;
        let subject = store.changing(|| fill(&store, count)).map_err(first_problem)?;
        Ok(Self { store, subject })
    }

    /// Each of these returns how many rows the first page has.
    pub fn search(&self, words: &str) -> Result<usize, Problem> {
        self.browse(&Browsing { search: words.into(), ..Browsing::default() })
    }

    pub fn most_played(&self) -> Result<usize, Problem> {
        self.browse(&Browsing { sort: Sorting::Played, ..Browsing::default() })
    }

    pub fn table(&self) -> Result<usize, Problem> {
        let standings = self.store.standings(self.subject.clone(), &RowQuery::default(), &[]);
        Ok(standings.map_err(first_problem)?.rows.len())
    }

    fn browse(&self, browsing: &Browsing) -> Result<usize, Problem> {
        Ok(self.store.browse(browsing).map_err(first_problem)?.cards.len())
    }
}

fn first_problem(failure: Failure) -> Problem {
    failure.problems().swap_remove(0)
}

fn fill(store: &Store, count: u32) -> Result<Subject, Failure> {
    let (mut rng, owner) = (Rng::for_search(1), Owner("nobody".into()));
    let mut add_pack = |number: u32| {
        let (name, description) = (words(2, &mut rng), words(8, &mut rng));
        let about = About { name, description, author: Some(format!("author{number}")), ..About::default() };
        let entry = store.insert(&upload(Kind::Pack, about), &owner, None)?;
        store.set_listing(entry.seq, Listing::Listed)?;
        store
            .db
            .execute("UPDATE entries SET plays = ? WHERE seq = ?", [rng.below(1000) as i64, entry.seq])?;
        Ok::<_, Failure>(entry.card.scores)
    };
    let subject = add_pack(0)?;
    (1..count).try_for_each(|number| add_pack(number).map(drop))?;
    for number in 0..count {
        let proved = score(number, &mut rng)?;
        let (table, parent) = store.table_for(&subject, &proved)?;
        store.add_row(table, &proved, &owner, (&subject, parent))?;
    }
    Ok(subject)
}

fn words(count: usize, rng: &mut Rng) -> Text {
    let picks: Vec<_> = (0..count).map(|_| rng.below(20)).collect();
    let wording = |list: &str, gap| {
        Vec::from_iter(picks.iter().filter_map(|&pick| list.split_whitespace().nth(pick))).join(gap)
    };
    Text([("en".into(), wording(ENGLISH, " ")), ("zh".into(), wording(CHINESE, ""))].into())
}

fn upload(kind: Kind, about: About) -> Upload {
    Upload { kind, about, file: Vec::new(), rules: Vec::new(), edition: Edition::default(), picture: None }
}

fn score(number: u32, rng: &mut Rng) -> Result<Proved, Problem> {
    Ok(Proved {
        claim: Claim::new(&format!("player{number}"), false, Vec::new())?,
        rules: RulesId("rules".into()),
        table: TableId("table".into()),
        about: TableAbout { level: "Level".into(), choices: Vec::new(), ranking: Ranking::Score },
        game: number.to_string(),
        status: Status::Won,
        score: rng.below(5000) as i64,
        time: Millis(rng.below(100_000) as u32),
        moves: 25,
        assisted: false,
        replay: upload(Kind::Replay, About::default()),
    })
}
