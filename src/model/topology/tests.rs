use super::*;
use crate::model::Player;

fn cells(places: &[(u8, u8)]) -> Vec<Cell> {
    places.iter().copied().map(Cell::from).collect()
}

fn spot(down: i16, across: i16, height: u8) -> Spot {
    Spot { down, across, height }
}

fn plans() -> Vec<Plan> {
    let absent = cells(&[(1, 1), (2, 3)]);
    let layers =
        vec![Layer { rows: 2, first: spot(100, 100, 0) }, Layer { rows: 1, first: spot(150, 150, 1) }];
    let points = (0..6).map(|n| spot(n * 70, n * n * 10, 0)).collect();
    vec![
        Plan::squares(3, 5),
        Plan { form: Form::Hexagons, absent: absent.clone(), ..Plan::squares(4, 4) },
        Plan { own_boards: 2, ..Plan::squares(4, 3) },
        Plan { absent, storeys: 2, zones: vec![Zone::plain(7), Zone::plain(1)], ..Plan::squares(3, 3) },
        Plan { form: Form::Layers(layers), ..Plan::squares(3, 3) },
        Plan {
            form: Form::Points(points),
            lines: vec![cells(&[(1, 1), (2, 3), (1, 2)])],
            ..Plan::squares(2, 3)
        },
        Plan { zones: vec![Zone::plain(3)], ..Plan::default() },
    ]
}

#[test]
fn each_cell_has_its_own_index_and_each_place_is_a_neighbour_of_its_neighbours() {
    for plan in plans() {
        let board = Topology::try_from(plan).unwrap();
        assert_eq!(board.addresses().count(), board.cell_count());
        for (index, cell) in board.addresses().enumerate() {
            assert_eq!(board.index(cell), board.cells().any(|found| found == cell).then_some(index));
        }
        for cell in board.places() {
            assert!(board.neighbours(cell).all(|other| board.are_neighbours(other, cell)), "{board:?}");
        }
        assert!(board.cells().flat_map(|cell| board.around(cell)).all(|cell| cell.row <= board.rows()));
        assert!(board.contains(board.middle()));
    }
}

#[test]
fn squares_have_four_sides_and_hexagons_six() {
    let (board, corner) = (Topology::squares(3, 5), Cell::new(1, 1));
    assert_eq!((board.neighbours(corner).count(), board.around(corner).count()), (2, 3));
    assert_eq!(board.walk(corner, (1, 1)).count(), 2);

    let hexagons = Topology::try_from(Plan { form: Form::Hexagons, ..Plan::squares(3, 3) }).unwrap();
    let (middle, around) = (Cell::new(2, 2), cells(&[(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)]));
    assert_eq!(Vec::from_iter(hexagons.neighbours(middle)), around);
    for cell in around {
        let [(x, y), (other_x, other_y)] = [middle, cell].map(|cell| hexagons.position_of(cell));
        assert!(((x - other_x).hypot(y - other_y) - 1.0).abs() < 1e-4);
    }
}

#[test]
fn no_step_leads_to_another_players_board() {
    let boards = Topology::try_from(Plan { own_boards: 2, ..Plan::squares(4, 3) }).unwrap();
    assert_eq!(boards.step(Cell::new(2, 1), (1, 0)), None);
    assert_eq!(
        [2, 3].map(|row| boards.owner_of(Cell::new(row, 1))),
        [Some(Player::FIRST), Some(Player::SECOND)]
    );
    assert_eq!(boards.cells_in(Region::Top).len(), 6);
}

#[test]
fn it_is_sent_as_its_plan_and_a_malformed_one_is_refused() {
    for plan in plans() {
        let board = Topology::try_from(plan).unwrap();
        assert_eq!(serde_json::from_str::<Topology>(&serde_json::to_string(&board).unwrap()).unwrap(), board);
    }
    for (text, cause) in [
        (r#"{"rows":0,"cols":0}"#, "no cell at all"),
        (r#"{"rows":2,"cols":0}"#, "no cell at all"),
        (r#"{"rows":255,"cols":255}"#, "past the limit"),
        (r#"{"rows":3,"cols":1,"own_boards":2}"#, "`boards`"),
        (r#"{"rows":3,"cols":1,"storeys":255}"#, "`stack`"),
        (r#"{"rows":1,"cols":2,"form":{"Points":[]}}"#, "does not fit"),
        (r#"{"rows":1,"cols":2,"form":{"Layers":[]}}"#, "does not fit"),
        (r#"{"rows":1,"cols":2,"lines":[[[1,1],[0,9]]]}"#, "no such cell"),
    ] {
        let error = serde_json::from_str::<Topology>(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
