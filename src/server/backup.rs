//! Copying a server's databases while it runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use crate::content::io_problem;
use crate::problem::Problem;

/// Makes the folder `target`, whole or not at all. `serve --data` takes it as it is. Returns the databases' names.
pub fn back_up(data: &Path, target: &Path) -> Result<Vec<String>, Problem> {
    let databases = databases_in(data)?;
    if fs::read_dir(target).is_ok_and(|mut files| files.next().is_some()) || target.is_file() {
        let problem = Problem::error("this is there already").in_file(target.display());
        return Err(problem.with_help("a backup goes into a new folder".to_owned()));
    }
    let failed = |error| io_problem("cannot write this folder", &error).in_file(target.display());
    let parent = std::path::absolute(target).map_err(failed)?.with_file_name("");
    let mut builder = tempfile::Builder::new();
    // It holds the seeds of games that are being played, and pupils' results.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let draft = fs::create_dir_all(&parent).and_then(|()| builder.tempdir_in(&parent)).map_err(failed)?;
    let mut names = Vec::new();
    for database in databases {
        let name = database.file_name().unwrap_or_default();
        let copy = draft.path().join(name);
        copy_database(&database, &copy).map_err(|error| {
            Problem::error(format!("cannot copy this database: {error}")).in_file(database.display())
        })?;
        fs::File::options().write(true).open(&copy).and_then(|file| file.sync_all()).map_err(failed)?;
        names.push(name.to_string_lossy().into_owned());
    }
    fs::remove_dir(target).ok();
    fs::rename(draft.path(), target).map_err(failed)?;
    Ok(names)
}

/// It fails if there is none, since then the folder is not a server's.
pub fn databases_in(data: &Path) -> Result<Vec<PathBuf>, Problem> {
    let files = fs::read_dir(data).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut databases: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "sqlite")).collect();
    databases.sort();
    if databases.is_empty() {
        let problem = Problem::error("no server has kept its data here").in_file(data.display());
        return Err(problem.with_help("give the same `--data` as to `serve`".to_owned()));
    }
    Ok(databases)
}

/// The copy is of one instant, and the server's writes do not wait for it.
fn copy_database(from: &Path, to: &Path) -> rusqlite::Result<()> {
    let database = Connection::open_with_flags(from, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    database.busy_timeout(Duration::from_secs(10))?;
    database.execute("VACUUM INTO ?", [to.to_string_lossy()]).map(drop)
}
