//! Opening a SQLite file in the data folder.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

use crate::problem::Problem;

/// Opens `file`, and runs those of `migrations` that it has not had. They are a stored format: a release adds
/// to the list, and never changes what is in it.
///
/// A commit is in the system's hands when it returns, so it survives the process. The file is flushed to the disk
/// only now and then, so a power cut can lose the last commits, but damages nothing.
pub fn open(file: &Path, migrations: &[&str]) -> Result<Connection, Problem> {
    let opened =
        connect(file).and_then(|mut connection| Ok((migrate(&mut connection, migrations)?, connection)));
    let known = migrations.len();
    let cause = match opened {
        Ok((version, connection)) if version <= known => return Ok(connection),
        Ok((version, _)) => {
            format!("this needs a newer Lianlian: its version is {version}, and ours is {known}")
        }
        Err(error) => format!("cannot use this database: {error}"),
    };
    Err(Problem::error(cause).in_file(file.display()))
}

fn connect(file: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(file)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    connection.pragma_update(None, "synchronous", "normal")?;
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(connection)
}

/// Returns the version that the file had.
fn migrate(connection: &mut Connection, migrations: &[&str]) -> rusqlite::Result<usize> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for (number, migration) in (1_u32..).zip(migrations).skip(version as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", number)?;
    }
    transaction.commit().map(|()| version as usize)
}
