//! Whose turn it is, and the time that each seat has used.

use serde::{Deserialize, Serialize};

use super::{MAX_PLAYERS, Millis, Player, Players, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    players: u8,
    /// Whose piece is next.
    pub to_move: Player,
    /// A seat that acts whoever is to move, as when one person sets out the stones of both colours.
    pub held_by: Option<Seat>,
    /// The player of the first seat. The other seats have the players that follow.
    first_plays: Player,
    /// Thinking time of each seat before `since`.
    used: [Millis; MAX_PLAYERS],
    since: Millis,
    /// Whose clock runs, if not that of whoever is to act. See [`Turn::run_clock_of`].
    lent_to: Option<Seat>,
    /// Those who have lost while the game went on, which takes three players or more.
    out: Players,
}

/// Seats and players.
impl Turn {
    /// The start of a game in which the first seat plays `first`, and moves first.
    pub fn new(players: u8, first: Player) -> Self {
        Self {
            players,
            to_move: first,
            held_by: None,
            first_plays: first,
            used: [Millis(0); MAX_PLAYERS],
            since: Millis(0),
            lent_to: None,
            out: Players::default(),
        }
    }

    pub fn players(&self) -> u8 {
        self.players
    }

    pub fn is_solo(&self) -> bool {
        self.players == 1
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.players)
    }

    /// Who is to act.
    pub fn seat(&self) -> Seat {
        self.held_by.unwrap_or_else(|| self.seat_of(self.to_move))
    }

    pub fn seat_of(&self, player: Player) -> Seat {
        self.seats().find(|&seat| self.player_of(seat) == player).unwrap_or(Seat::FIRST)
    }

    pub fn player_of(&self, seat: Seat) -> Player {
        (0..seat.index()).fold(self.first_plays, |player, _| player.next_of(self.players))
    }

    pub fn out(&self) -> Players {
        self.out
    }

    pub fn is_out(&self, player: Player) -> bool {
        self.out.contains(player)
    }

    pub fn still_in(&self) -> Players {
        Players::from_iter(Player::all(self.players)).without(self.out)
    }

    /// From now on the turn passes them by.
    pub fn put_out(&mut self, players: Players) {
        self.out = self.out.and(players);
    }

    /// Who moves after the player to move.
    pub fn next_player(&self) -> Player {
        self.first_in_from(self.to_move.next_of(self.players))
    }

    /// `player`, or if that one is out, the next who is not.
    fn first_in_from(&self, player: Player) -> Player {
        let round = std::iter::successors(Some(player), |player| Some(player.next_of(self.players)));
        round.take(self.players.into()).find(|&player| !self.is_out(player)).unwrap_or(player)
    }

    /// Hands the move to the next player.
    pub fn pass(&mut self, now: Millis) {
        self.pass_to(self.next_player(), now);
    }

    /// Hands the move to `player`, or if that one is out, to the next who is not.
    pub fn pass_to(&mut self, player: Player, now: Millis) {
        self.press_clock(now);
        self.to_move = self.first_in_from(player);
    }

    /// Moves the players round the seats until `seat` has `player`.
    pub fn give(&mut self, seat: Seat, player: Player) {
        let to_first_seat = usize::from(self.players) - seat.index();
        self.first_plays = (0..to_first_seat).fold(player, |player, _| player.next_of(self.players));
    }
}

/// Clocks. Every seat has the same limit.
impl Turn {
    pub fn time_used(&self, seat: Seat, now: Millis) -> Millis {
        let running = if seat == self.running() { now - self.since } else { Millis(0) };
        self.used[seat.index()] + running
    }

    /// The instant at which the running clock reaches `limit`.
    pub fn deadline(&self, limit: Millis) -> Millis {
        self.since + (limit - self.used[self.running().index()])
    }

    /// Books the time since the last action to whoever spent it.
    pub fn press_clock(&mut self, now: Millis) {
        self.used[self.running().index()] = self.time_used(self.running(), now);
        (self.since, self.lent_to) = (now, None);
    }

    /// Takes `time` off the clock of `seat`.
    pub fn charge(&mut self, seat: Seat, time: Millis) {
        self.used[seat.index()] = self.used[seat.index()] + time;
    }

    /// Where a move has been struck out, the time after it stays with the seat that spent it.
    pub fn run_clock_of(&mut self, seat: Seat, now: Millis) {
        self.press_clock(now);
        self.lent_to = Some(seat).filter(|&seat| seat != self.seat() && !self.is_out(self.player_of(seat)));
    }

    fn running(&self) -> Seat {
        self.lent_to.unwrap_or_else(|| self.seat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turn_and_the_clocks_go_round_any_number_of_seats() {
        let (mut turn, seats) = (Turn::new(3, Player::SECOND), Vec::from_iter(Seat::all(3)));
        for (round, now) in [1000, 3000, 6000, 10_000].into_iter().enumerate() {
            assert_eq!((turn.seat(), turn.to_move.index()), (seats[round % 3], (round + 1) % 3));
            turn.pass(Millis(now));
        }
        let used: Vec<_> = turn.seats().map(|seat| turn.time_used(seat, Millis(10_500)).0).collect();
        assert_eq!((used, turn.deadline(Millis(9000))), (vec![5000, 2500, 3000], Millis(17_000)));

        turn.give(seats[2], Player::SECOND);
        assert_eq!(Vec::from_iter(turn.seats().map(|seat| turn.player_of(seat).number())), [3, 1, 2]);
    }
}
