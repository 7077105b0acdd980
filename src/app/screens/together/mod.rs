//! Playing with people who are elsewhere: inviting them, the room before and during its game, the list of
//! the player's rooms, and hosting a server.

mod chairs;
mod guest;
mod hosting;
mod invite;
mod lobby;
mod my_games;
mod send_move;
mod terms;
#[cfg(test)]
mod tests;

pub use self::guest::Guest;
pub use self::hosting::HostingDialog;
pub use self::invite::InviteDialog;
pub use self::my_games::MyGames;
pub use self::send_move::SendMoveDialog;
