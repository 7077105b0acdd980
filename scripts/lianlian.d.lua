---@meta
-- The exact meaning of every key, hook and method that Lianlian gives to scripts. It is never run: the code editor
-- and the Lua language server show it as help.
-- Put `---@type Level`, `BoardGame` or `Modifier` above a script's table to have it completed and checked.

---A string or number, or wordings by language: `{ en = "Ice", zh = "冰" }`. It has up to 500 characters, in up to 16
---languages.
---@alias Text string|number|table<string, string|number>

---The name of a picture that themes draw, or else a short text or a number. `"bomb 7"` is the bomb with a 7 on it. With
---`api = 2`, `{ text = "key" }` stays a word, and `{ picture = PATH }` is a picture in the pack. A mark has up to 24
---characters.
---@alias Mark "ice"|"lock"|"chain"|"stone"|"back"|"fog"|"bomb"|"key"|"clock"|"star"|"heart"|"coin"|string|number|{ text: string|number }|{ picture: string }

---What a tile shows: a text, a picture in the pack, or the theme's picture for a kind.
---A text is made as large as fits. It wraps at spaces and between Chinese characters, on up to five lines, and `\n`
---forces a break. It is dark, unless `kind_colours` make its tile dark. A picture that is damaged, or that its replay
---left out, shows its file's name.
---@alias Face Text|{ picture: string }|{ theme: integer }

---The `in_` and `out_` gravities cut each column (`vertical`) or row (`horizontal`) in half, and pack both parts
---toward the cut or away from it.
---@alias GravityName "none"|"down"|"up"|"left"|"right"|"in_vertical"|"out_vertical"|"in_horizontal"|"out_horizontal"
---@alias Slope "down"|"up"|"left"|"right"|"down_left"|"down_right"|"up_left"|"up_right"
---A half, a quarter, or the first and last of some rows and columns. With an odd number of lines, the middle one
---belongs to the bottom or the right half.
---@alias Region "all"|"top"|"bottom"|"left"|"right"|"top_left"|"top_right"|"bottom_left"|"bottom_right"|{ rows?: integer[], cols?: integer[] }
---One pass of a gravity, which slides the tiles of a region as far as they go. With no region it covers the whole
---board. So diagonal gravity is `{ "down_right" }`, with the braces.
---@alias Pass { direction: Slope, region?: Region }|[Slope, Region]|Slope
---A name, or in API 2 a list of passes, which act once each, in order. Walls stop the tiles. A list has up to 8 passes.
---@alias Gravity GravityName|Pass[]
---Written as "#rrggbb".
---@alias Colour string
---@alias DirectionName "up"|"down"|"left"|"right"
---A name, or a step in rows down and columns right, such as `{ -1, 1 }`.
---@alias Direction DirectionName|[integer, integer]
---@alias Side "black"|"white"
---@alias Allowance "shuffles"|"hints"|"undos"

---A place on the board, counted from 1 at the top left.
---@class Cell
---@field row integer From 1 at the top.
---@field col integer From 1 at the left.

---A tile or stone as it was when you asked for it. Changing this table does not change the board.
---@class Tile: Cell
---@field kind integer In Gomoku, 1 is black and 2 is white.
---@field id integer Follows the tile through gravity and shuffles, as its marks do.
---@field lock? string The mark that locks it, if it has one.
---@field cover? string The mark that covers it, if it has one.
---@field badge? string Its badge, if it has one.

---@class Match
---@field kind integer The kind of the tile at `from`.
---@field other_kind? integer Only in a level with `alike`: the kind of the tile at `to`.
---@field turns integer Corners in the link.
---@field steps integer Length of the link, in cells.
---@field from Cell The cell of one tile of the pair.
---@field to Cell The cell of the other.
---@field path Cell[] Both ends, with the corners between them. A corner may be outside the board.
---@field points integer What the pair is worth so far. `can_match` is not told.

---`{ row, col }` or `{ row, col, height }`, where the first two need not be whole. They go up to 100 cells, to a
---hundredth of a cell, as shifts and margins do.
---@alias Position number[]

---@class (exact) Layer
---@field layout string|string[] Its cells, written as a level's `layout` is.
---@field shift? number[] How far it is moved, in rows and columns. Without that it is centred on the first layer.
---1 is the table. By default it is one above the layer before it. Two layers may share a height if they do not overlap.
---@field height? integer

---@class (exact) Zone
---@field id string Its name in scripts.
---@field size integer The most tiles that it holds.
---A "row", the default, shows each cell. A "fan" overlaps its tiles sideways, a "column" overlaps them downward, and a
---"pile" shows the top one and a count. In all but a row, `game:move` to any cell puts the tile on top, and a click
---anywhere picks the zone.
---@field shape? "row"|"fan"|"column"|"pile"
---A player, or "each" for one such zone for each player. The viewer's own are drawn at the bottom, the others' at the
---top, and those without an owner between them.
---@field owner? integer|"each"
---Who sees its tiles; the others see backs. By default it is "owner" for a fan that has one, and otherwise "all".
---@field seen_by? "all"|"owner"|"nobody"
---@field name? Text A text that is shown with it.
---The position of its first cell, if it is to lie on the board. With `owner = "each"`, give a list with one for each
---player, or use `facing`, which carries player 1's round to each seat.
---@field at? Position|Position[]
---How many cells long it is drawn. A row then goes on in another line. For a fan or a column with `at`, it is 4 by
---default.
---@field span? integer

---The tiles of a zone or a place, from the lowest. It is also that zone's or place's first cell.
---@class Pile: Cell
---@field [integer] Tile
---@field count integer How many tiles it has.

---@class Move: Cell
---@field side Side Whose stone it is.

---Lists a move: `add(to)` or `add(from, to)`, then a choice if it has one. A cell may be `row, col`, and a list of
---cells adds a move for each. `add("empty")` adds every empty cell, `add("flanking")` the player's `flanking_cells`,
---and `add { button = id }` any other move.
---@alias Add fun(first: Cell|[integer, integer]|integer|Cell[]|"empty"|"flanking"|ListedMove|ListedMove[], ...: Cell|[integer, integer]|Cell[]|integer|string|nil)

---A move as `moves` lists it: `to`, `from` and `to`, `direction`, `button`, or `button` and `to`.
---@class (exact) ListedMove
---@field from? Cell|[integer, integer] The piece that moves.
---@field to? Cell|[integer, integer] Where a piece is placed or moved, or where a button is aimed.
---@field direction? DirectionName For a move that is made with an arrow key or a swipe.
---@field button? string The id of one of the level's `buttons`. The move also spends one of its uses.
---API 3. With `to`: one word of up to 24 bytes, or a whole number. Where moves differ only in it, the player picks one
---of up to 36.
---@field choice? string|integer

---A move as `play` is given it. It has only the fields that it was listed with.
---@class PlayedMove
---@field from Cell The piece that moves. It has `row` and `col` however it was listed, so `move.from[1]` is nil.
---@field to Cell Where the move goes. It has `row` and `col` however it was listed, so `move.to[1]` is nil.
---@field direction DirectionName The direction that it was listed with.
---@field button string? The id of the button that was pressed.
---@field choice any The word or number that it was listed with, if any.

---How a choice of a move is offered.
---@class (exact) MoveChoice
---@field id string|integer The `choice` that a move is listed with.
---@field name? Text What the player reads.
---@field face? Face|Face[] One for all, or one for each player.

---How a player is shown.
---@class (exact) SideLook
---@field name? Text It is used in sentences such as "Red wins".
---The side's colour. If the kind with its number has no face, those pieces take this colour. Where more than two may
---play, and with `look = "cards"`, sides are numbered and have colours by default.
---@field colour? Colour
---It stands for the player beside the board. A side with neither a face nor a colour takes the face of the kind with
---its number, unless that is a card.
---@field face? Face

---@class (exact) Button
---One word, by which hooks and the `press` line of `lianlian run` know it. No two buttons of a game may have the same.
---@field id string
---@field name? Text The text on the button. It is the id if left out.
---@field icon? Mark A mark, or one of the game's own icons, which take the button's colour.
---@field uses? integer How often it can be pressed. It is unlimited if left out. In Gomoku both players share the uses.
---@field aim? "tile"|"cell" What the player must point at after pressing it.

---`row` and `col` are there only if the button is aimed. The press can then be used as a place.
---@class Press: Cell
---@field id string The id of the button.

---@class Attack
---@field id string The word that it was sent with. It is drawn with the icon of the button that has this id.
---@field amount integer From 0 to 255.
---@field from integer The number of the racer who sent it.

---@class Answer
---@field index integer The number of the choice, counted from 1.
---@field id? string The `id` that the question was asked with.

---@class (exact) Option
---@field id string Its key in `chosen`, and its name in `--set ID=CHOICE`.
---@field name? Text What the player reads.
---The first is the default. `chosen` holds a choice as you wrote it. To show it under another name, write
---`{ id = CHOICE, name = TEXT }`.
---@field choices (string|number|boolean|{ id: string|number|boolean, name?: Text })[]

---The choice for each option, by the option's id.
---@alias Chosen table<string, any>

---What `game:deal` takes. A key that is left out keeps its value.
---@class (exact) Deal
---@field rows? integer As in a level.
---@field cols? integer As in a level.
---@field layout? string|string[] As in a level.
---@field tiles? integer|integer[] As in a level.
---@field gravity? Gravity As in a level. It first acts after the next match.

---@class Hooks
---API 2. Called after a button was pressed and a use was spent. Every script hears of every press, so check `press.id`.
---If the hook moves or removes tiles, gravity acts. In Gomoku a press does not pass the turn. In a board game the hook
---gets the presses that `moves` does not list, and those do not pass the turn either.
---@field on_button? fun(game: Game, press: Press)
---API 2. Called after each change, once for each press that is possible. Return false, a sentence for the player, or
---both to forbid the press. It may only read the game.
---@field can_press? fun(game: Game, press: Press): (boolean|Text)?, Text?
---API 2. Called after a question that this script asked was answered.
---@field on_answer? fun(game: Game, answer: Answer)
---API 3. Called in a race, when a rival's attack lands on this board. Every script hears of every attack, so check
---`attack.id`. If the hook moves or removes tiles, gravity acts. It may not call `game:attack`.
---@field on_attack? fun(game: Game, attack: Attack)
---API 2, link. Called when the board is empty, before the win is judged. After one move, it and `on_stuck` are called
---at most 100 times.
---@field on_clear? fun(game: Game)
---API 2. In a link level, it is called when no pair can be matched, before the deadlock is judged. In a board game, it
---is called when `moves` lists nothing. It may then end the game, change it, or call `game:pass()`. If it does none of
---those, a lone player loses and several draw.
---@field on_stuck? fun(game: Game)
---API 2, link. Called after the player shuffles.
---@field on_shuffle? fun(game: Game)
---Called after the deal.
---@field on_start? fun(game: Game)
---Called at each whole second of the game's clock, before the time limit is checked.
---@field on_second? fun(game: Game)
---Called once, when the game is won, by any side and in any way.
---@field on_win? fun(game: Game)
---Link. Called after each change, once for each pair of matching tiles that a link can join. Return false, a sentence
---for the player, or both to forbid the pair. It may only read the game.
---@field can_match? fun(game: Game, match: Match): (boolean|Text)?, Text?
---Link. Called before a pair is removed. Return its points, or nothing to leave them as they are. It may only read the
---game.
---@field score_match? fun(game: Game, match: Match): number?
---Link. Called after the pair is removed, and before gravity.
---@field on_match? fun(game: Game, match: Match)
---Link. Called after gravity.
---@field on_settle? fun(game: Game, match: Match)
---Gomoku. Called after each change, once for each point that could be played. Return false, a sentence for the player,
---or both to forbid the point. It may only read the game.
---@field can_place? fun(game: Game, move: Move): (boolean|Text)?, Text?
---Gomoku. Called after the stone is down, and before lines are looked for and the turn passes. So it can move the
---stone.
---@field on_place? fun(game: Game, move: Move)
---API 2, board. Called after `play`, while it is still that player's turn.
---@field on_move? fun(game: Game, move: PlayedMove)

---@class (exact) Level: Hooks
---The version of the API that the script is written for, or 1 if left out. Write 3, which has all that is marked API 2
---or API 3.
---@field api? integer
---"link" by default. "board" is a whole game of your own, and needs API 2.
---@field game? "link"|"gomoku"|"board"
---@field name? Text What players see. It is the file's name if left out.
---@field description? Text A sentence that players see with the name.
---API 3. How the game is played, for its Rules button. Each line is a paragraph of up to 1,000 characters, and the
---whole text has up to 4,000.
---@field rules? Text
---The board, as a string with a line for each row, or as a list of rows. In a row without spaces, each character is a
---cell. `.` is empty, `#` is a wall, and a number is a tile of that kind. In a link level `?` is a dealt tile, and a
---layout with none is played as written, whether or not it can be cleared. In Gomoku `X` is black and `O` is white; the
---board need not be square, a wall counts as its edge, and a line that is already there does not win. In a board game,
---`_` is no cell at all.
---@field layout? string|string[]
---@field time_limit? number Seconds. In a game for several, each player has this long.
---In a link level, the matches and shuffles that are allowed. In Gomoku, the number of stones in which the first player
---must win. In a board game, a lone player loses after this many moves, and several draw after this many each.
---@field move_limit? integer
---@field shuffles? integer How many shuffles the player may use. Unlimited if left out.
---@field hints? integer How many hints the player may use. Unlimited if left out.
---How many undos the player may use. Unlimited if left out. Taking back the computer's stone does not use one up.
---@field undos? integer
---@field stars? integer[] A rising list of scores. A win earns a star for each that it reaches.
---@field theme? string The theme that the level prefers. One that the player has chosen overrides it.
---API 2. For each player, a name in place of Black and White. In API 3 it may be a table with a name, a colour and a
---face. A name has up to 20 characters.
---@field sides? (Text|SideLook)[]
---API 3. A name and a face for each `choice` of a move. One that is not listed here is shown as it is written, which
---suits numbers. The list has up to 100 entries, each with a name of up to 60 characters.
---@field choices? MoveChoice[]
---@field seeds? integer[] The only seeds that the level is played on.
---API 2. The scenery behind the board. "meadow", the default, has spring hills, "pond" lotus flowers and a bridge,
---"fortress" a long wall with towers, "autumn" maples, "shore" a beach, "bamboo" a grove, "snow" a frozen lake,
---"festival" lanterns at night, and "peaks" a sunrise above the clouds.
---@field backdrop? "meadow"|"pond"|"fortress"|"autumn"|"shore"|"bamboo"|"snow"|"festival"|"peaks"|string
---API 2. For each kind, a face, or a list of faces that its tiles take in turn. Tiles still match by kind. A tile that
---a script makes gets its face when the move is over. A kind has up to 32 faces, each of up to 60 characters.
---@field faces? table<integer, Face|Face[]>
---API 2. One colour for the board, or two for a chequered one, whose top left square has the first. Two equal colours
---give a plain board with lines.
---@field square_colours? Colour|Colour[]
---API 2. A colour for each kind. It tints a tile or a stone. With `look = "squares"` it colours a text face, or makes a
---stone of that colour.
---@field kind_colours? table<integer, Colour>
---API 3. What a screen reader calls each kind, in up to 60 characters. A kind with no name is called by the text of its
---face, by its player's name, by the file of its picture, or as the theme calls it.
---@field kind_names? table<integer, Text>
---API 3. What a screen reader calls up to 500 pictures, by their paths: floors, badges, and faces, for which it comes
---before `kind_names`. A mark that is named `""` is decoration, and is not read out.
---@field picture_names? table<string, Text>
---API 2. Buttons of the level's own. A modifier adds its buttons in `setup`. A game has up to 12, each with an id of up
---to 24 bytes and a name of up to 60 characters.
---@field buttons? Button[]
---API 2. What the player chooses before the game. The replay records the choices. A script has up to 8 options, each
---with up to 32 choices.
---@field options? Option[]
---API 2. Edits this table before it is read, given what the player chose for each option.
---@field setup? fun(level: Level, chosen: Chosen)
---API 2, link. Says whether two kinds match, in place of "the same kind". It is called as the level loads, once for
---each pair of kinds with `a <= b`. The kinds are those in `tiles`, the layout and `faces`, and any other matches only
---itself. Every kind in `tiles` needs a partner there. Two different entries of `tiles` that match are dealt as one
---pair between them, so four flowers that are each listed once give four tiles. A modifier finds the function as
---`level.alike` in its `setup`.
---@field alike? fun(a: integer, b: integer): boolean
---Up to 48. By default it is 5 in a link level, and 8 in a board game. Leave it out if there is a layout.
---@field rows? integer
---Up to 48. By default it is 10 in a link level, and 8 in a board game. Leave it out if there is a layout.
---@field cols? integer
---Link. How many kinds to deal, 6 by default, or a list of kinds from 1 to 99. The list is shuffled, and each entry
---gives a pair in turn until the board is full. So a kind that is listed twice comes twice as often, and a small board
---leaves some entries out.
---@field tiles? integer|integer[]
---@field max_turns? integer How often a link may turn, from 0 to 4. It is 2 by default.
---@field ring? boolean Whether a link may run outside the board. It is true by default.
---How tiles slide after each match of a link level. In a board game it is a name, and acts only at `game:settle()`.
---@field gravity? Gravity
---Reaching this score wins. In a link level a pair is worth 100 points, and clearing the board wins too. In a board
---game for several it needs API 3, and the highest score wins.
---@field target_score? integer
---@field size? integer Gomoku. From 5 to 26, and 11 by default.
---@field rule? "freestyle"|"standard"|"renju"|"caro" Gomoku. Which lines win. It is "freestyle" by default.
---@field win_length? integer Gomoku. 3 or more, and 5 by default. In Renju it is always 5.
---@field to_move? Side Gomoku. Who moves first, "black" by default.
---@field opening? "free"|"swap2" Gomoku. "free" by default.
---The computer has every seat but the first, at a strength from 1 to 5. It plays in the window, and not in
---`lianlian run`. Without this key, the menu asks who plays.
---@field opponent? integer

---A whole game, with rules of its own. It needs `game = "board"`, and API 2 or later.
---@class (exact) BoardGame: Level
---Called after every change, to list the legal moves of `game:player()`. It gives them to `add` (API 3), which is
---faster, or returns a list. A modifier that wraps it always gets a list. It may only read the game. A list has up to
---10,000 moves.
---@field moves fun(game: Game, add: Add): ListedMove[]?
---@field setup? fun(level: BoardGame, chosen: Chosen) Edits this table before it is read. `level.players` is the chosen count.
---Makes one of the moves that `moves` listed. The turn then passes. With several players, one turn has up to 1,000
---moves.
---@field play fun(game: Game, move: PlayedMove)
---For the computer. Returns a number that is higher when the position is better for `game:player()`. In a game that
---more than two can play, it is called for each player. It may only read the game.
---@field evaluate? fun(game: Game): number
---For hints and the computer, before they search. Returns a legal move, or nil to let them search. It may only read the
---game.
---@field suggest? fun(game: Game): ListedMove?
---For hints and the computer, which are never shown a secret. Fills `game.vars.hidden`, and in API 3 changes the unseen
---tiles, with a random possibility that fits what `game:player()` sees.
---@field guess? fun(game: Game)
---1 by default, or 2. In API 3 it is up to 6, or a range such as `{ 2, 4 }`. The players then choose the count, which
---is the lowest unless they do.
---@field players? integer|[integer, integer]
---How the board is drawn. "squares", the default, has pieces on wood or on the `square_colours`: a face is the whole
---piece, kinds 1 and 2 with no face are stones, and the rest are the theme's pictures. "stones" lie on the crossings of
---lines: 1 is black, 2 is white and the rest carry the theme's pictures; a text is written on the stone, and a picture
---replaces it. "tiles" lie in a tray, in sockets of the `square_colours`. "cards" (API 3) lie on a cloth: a picture is
---the whole card, and a text is printed on a white one in its kind's colour.
---@field look? "squares"|"stones"|"tiles"|"cards"
---API 3. "square" by default. With "hex", each row lies half a cell to the right of the one above. With "edges", the
---edges between the boxes are cells too, and a tile on one is drawn as a bar in its kind's colour. `rows` and `cols`
---then count the boxes, up to 23 each.
---@field grid? "square"|"hex"|"edges"
---API 3. Cells at free positions, in place of a layout. Point `n` is the cell `{ 1, n }`. A list of such lists makes
---several rows. There are up to 600.
---@field points? Position[]|Position[][]
---API 3. Lines that are drawn between cells, on points or on a layout. Cells are then neighbours only along them, and
---`longest_line`, `runs` and `jumps` follow them, but a direction is still a step in rows and columns. Each line is a
---list of cells, where a number `n` is short for `{ 1, n }`. "rows" joins the cells of each row in order, and "loops"
---also joins the last to the first. All lines together have up to 5,000 cells.
---@field lines? "rows"|"loops"|(Cell|integer[]|integer)[][]
---API 3. Layouts that lie on each other, from the lowest, in place of one. The rows of all layers are numbered on.
---There are up to 32 layers and heights, with 600 cells in all.
---@field layers? (string|string[]|Layer)[]
---API 3. When a tile is free: with "top", the default, if nothing lies on it. With "side", its left or right must be
---open too. Tiles that are not free are shaded.
---@field free? "top"|"side"
---API 3. How many pieces one place holds, 1 by default. `game:move` puts a piece on top of those at its goal, and
---`game:pile(place)` lists them. Name the place as a move's `to`. A piece above the first has a cell of its own, in a
---row after the board's, so use `game:pile(piece)` as its place. `tiles` and `count` include those pieces, and `step`,
---`adjacent` and the like start from their place. Before `moves` is called, pieces sink into any gaps below them. It
---goes up to 16, on a board of up to 250 cells.
---@field stack? integer
---API 3. With "each", every player gets a copy of the layout and its regions. Their rows are numbered on: with 10 rows,
---player 2's are 11 to 20. `game:size()` is that of one board, and no step leads from one to another. The viewer's own
---is drawn at the bottom or on the left, and on a small screen the one in play is larger.
---@field boards? "one"|"each"
---API 3. Hands, decks, trays and yards. Each is one more row of cells after the board's. There are up to 16, each with
---a `size` of up to 250 and an `id` of up to 24 characters.
---@field zones? Zone[]
---API 3. Lists of cells by name, as in `{ goal = { { 1, 1 }, { 1, 2 } } }`. Every board also has `top`, `bottom`,
---`left` and `right`, which are its first and last row and column. A grid of edges has `edges` and `boxes`. There are
---up to 64, with 10,000 cells in all.
---@field regions? table<string, (Cell|integer[]|integer)[]>
---API 3. A colour for each region. That of `top`, `bottom`, `left` or `right` is a border along that side.
---@field region_colours? table<string, Colour>
---@field blocks? integer[] API 3. Thick lines after each so many rows and columns, as in `{ 3, 3 }`.
---API 3. The path of a picture that is drawn in place of the board. Its edges lie half a cell beyond the middles of the
---outer cells, so give it those proportions. A bitmap is drawn from up to 4 million pixels.
---@field board_picture? string
---API 3. How many cells further that picture reaches: a number, or `{ top, right, bottom, left }`.
---@field board_margin? number|number[]
---@field back_picture? string API 3. The path of a picture for the backs of tiles that the viewer may not see.
---API 3. `true` turns the board so that each player sees their own side at the bottom. Player 1 sits at the bottom, and
---the others clockwise, as evenly as the grid allows. Or list where each sits, in degrees clockwise, as in
---`{ 0, 180 }`. Squares turn by steps of 90, and hexagons of 60.
---@field facing? boolean|integer[]
---More symbols for `layout`. Each is a kind, as in `{ X = 1 }`, or has a floor or a region too, as in
---`{ ["*"] = { kind = 2, floor = "star", region = "north" } }`.
---@field legend? table<string, integer|{ kind?: integer, floor?: Mark, region?: string }>
---A layout of any size for the game's card in the menu. Use it when the board starts empty.
---@field preview? string|string[]

---@class (exact) Modifier: Hooks
---@field modifier string Its id, which `--mod` takes. This key is what makes the file a modifier.
---The version of the API that the script is written for, or 1 if left out. Write 3, which has all that is marked API 2
---or API 3.
---@field api? integer
---@field game? "link"|"gomoku"|"board" The game that it suits, if it suits only one.
---@field name? Text What players see.
---@field description? Text A sentence that players see with the name.
---@field options? Option[] API 2. What the player chooses before the game.
---Edits the level's table before it is read. A key that the level leaves out is nil here, and not its default.
---@field setup? fun(level: Level, chosen: Chosen)

---The game in progress. Wherever a method takes a `Cell`, it also takes `row, col`, and in API 2 `{ row, col }`.
---Reading a cell off the board gives nil, and changing one is an error.
---@class Game
---API 2. The script's own state: numbers, strings, booleans and tables of those. In a board game, all that changes must
---be here or on the board. It is copied after each hook, so a table that you store in it is no longer the same table
---afterwards. It has up to 20,000 entries, with tables 16 deep, where every 16 bytes of a string count as an entry. The
---copies that undo and the viewer keep may take 256 MiB. A move copies only the tables that it changed, at about 50
---bytes an entry.
---@field vars table<any, any>
local Game = {}

---The number of rows, and of columns.
---@return integer rows
---@return integer cols
function Game:size() end

---0 if the cell is empty, -1 for a wall, else the kind. nil off the board.
---@param cell Cell
---@return integer?
---@overload fun(self: Game, row: integer, col: integer): integer?
function Game:get(cell) end

---The tile on a cell, if there is one.
---@param cell Cell
---@return Tile?
---@overload fun(self: Game, row: integer, col: integer): Tile?
function Game:tile(cell) end

---Every tile, or every tile of one kind, row by row. With a region, `kind` may be nil.
---@param kind? integer
---@param region? string API 3.
---@return Tile[]
function Game:tiles(kind, region) end

---How many tiles there are, in all or of one kind. With a region, `kind` may be nil.
---@param kind? integer
---@param region? string API 3.
---@return integer
function Game:count(kind, region) end

---The tile with this id, if it is still on the board.
---@param id integer
---@return Tile?
function Game:find(id) end

---The tiles above, left of, right of and below a cell. On another grid, those of its neighbours there.
---@param cell Cell
---@return Tile[]
---@overload fun(self: Game, row: integer, col: integer): Tile[]
function Game:neighbours(cell) end

---Every empty cell, row by row.
---@param region? string API 3.
---@return Cell[]
function Game:empty_cells(region) end

---A list of cells for each move that the rules and locks allow. `can_match` and `can_place` are not asked. In a board
---game, it gives the moves that `moves` last listed, in the form that `play` is given.
---@return Cell[][]|PlayedMove[]
function Game:legal_moves() end

---Whether `legal_moves` would list anything.
---@return boolean
function Game:has_move() end

---Puts a new tile on a cell and returns it. Kind 0 empties the cell, and -1 builds a wall.
---@param cell Cell
---@param kind integer
---@return Tile?
---@overload fun(self: Game, row: integer, col: integer, kind: integer): Tile?
function Game:set(cell, kind) end

---Empties a cell of its tile or wall.
---@param cell Cell
---@overload fun(self: Game, row: integer, col: integer)
function Game:remove(cell) end

---Moves a tile or wall, with its id and marks, over whatever is at `to`.
---@param from Cell
---@param to Cell
---@overload fun(self: Game, from_row: integer, from_col: integer, to_row: integer, to_col: integer)
function Game:move(from, to) end

---Exchanges what two cells hold.
---@param one Cell
---@param other Cell
---@overload fun(self: Game, row: integer, col: integer, other_row: integer, other_col: integer)
function Game:swap(one, other) end

---A locked tile cannot be matched. nil unlocks it. In Gomoku a lock is only shown. Ice shatters when it is changed or
---taken off, and any other lock lifts away.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_lock(cell, mark) end

---A covered tile shows its face only while it is selected. nil uncovers it. In Gomoku a cover hides a stone's colour
---until the game ends.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_cover(cell, mark) end

---A badge is only shown. nil takes it off. With "bomb N" the tile pulses red, faster from 7 and fastest from 3. Taking
---off "bomb 1" or "bomb 0", or removing its tile, shows an explosion. Matching the tile defuses it.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_badge(cell, mark) end

---The gravity that is in force.
---@return Gravity
function Game:gravity() end

---Changes the gravity, which acts after each match, or at `settle`.
---@param gravity Gravity
function Game:set_gravity(gravity) end

---Lets gravity act now.
function Game:settle() end

---The score of `player`, or else of all players together.
---@param player? integer API 3.
---@return integer
function Game:score(player) end

---Sets the score.
---@param points number Rounded down.
---@param player? integer API 3: whose score it is.
function Game:set_score(points, player) end

---Adds to the score, or takes from it. A sum stops at the end of its range. A board game shows its score only if the
---script changes it.
---@param points number Rounded down.
---@param player? integer API 3: who gets them, if not the player to move.
function Game:add_score(points, player) end

---The score that wins, if there is one.
---@return integer?
function Game:target() end

---Sets the score that wins.
---@param points number? nil for no target.
function Game:set_target(points) end

---Seconds since the game began.
---@return number
function Game:time() end

---Seconds left to `side`, or else to whoever is to move; nil if the game is untimed.
---@param side? Side|integer API 3: the number of a player will do.
---@return number?
function Game:time_left(side) end

---Sets the clock of whoever is to move.
---@param seconds number? nil makes the game untimed.
function Game:set_time_left(seconds) end

---Gives time to whoever is to move, or takes it. An untimed game stays untimed, and the clock stops at 24 hours.
---@param seconds number
function Game:add_time(seconds) end

---How many matches, shuffles, stones or moves of a board game have been played.
---@return integer
function Game:moves() end

---What the move limit still allows, or nil if there is none. In Gomoku it counts the first player's stones.
---@return integer?
function Game:moves_left() end

---The move limit, or nil if there is none.
---@return integer?
function Game:move_limit() end

---Sets the move limit.
---@param moves integer? nil for no limit.
function Game:set_move_limit(moves) end

---Raises or lowers the move limit, if there is one.
---@param moves integer
function Game:add_moves(moves) end

---How many shuffles, hints or undos are left; nil if they are unlimited.
---@param which Allowance
---@return integer?
function Game:allowance(which) end

---Sets how many shuffles, hints or undos are left.
---@param which Allowance
---@param count integer? nil for unlimited.
function Game:set_allowance(which, count) end

---Gives shuffles, hints or undos, or takes them. Those that are unlimited stay so.
---@param which Allowance
---@param count integer
function Game:add_allowance(which, count) end

---Shows a line that says what to do. nil hides it.
---@param goal Text?
function Game:set_goal(goal) end

---Shows a labelled value beside the board. nil hides it. A game has up to 8.
---@param label Text
---@param value Text?
function Game:set_counter(label, value) end

---Shows a text for 3 seconds of the game's clock. A long one wraps to at most eight lines, and hangs over the board.
---@param message Text
function Game:message(message) end

---Whose stone is next, or in `on_place` whose it was. nil unless the game is for two.
---@return Side?
function Game:to_move() end

---Whether the game is over, and how it ended.
---@return "playing"|"won"|"lost"|"drawn"
function Game:status() end

---Who has won a game for two.
---@return Side?
function Game:winner() end

---Ends the game as a win for `who`, or else for whoever is to move. `who` is a side, a player's number, or in API 3 a
---list of players. The first ending stands.
---@param reason? Text
---@overload fun(self: Game, who: Side|integer|integer[], reason?: Text)
function Game:win(reason) end

---A loss for `who`, or else for whoever is to move. The game goes on while two players are still in, and the last one
---in wins. The pieces of a player who is out stay where they are.
---@param reason? Text
---@overload fun(self: Game, who: Side|integer|integer[], reason?: Text)
function Game:lose(reason) end

---Ends the game as a draw. Players who are out have still lost.
---@param reason? Text
function Game:draw(reason) end

---A whole number from `low` to `high`, drawn from the game's seed.
---@param low integer
---@param high integer
---@return integer
function Game:random(low, high) end

---API 2. Changes what one tile shows. nil gives it a face of its kind again.
---@param cell Cell
---@param face Face?
---@overload fun(self: Game, row: integer, col: integer, face: Face?)
function Game:set_face(cell, face) end

---API 2. The mark on a cell itself, if it has one.
---@param cell Cell
---@return string?
---@overload fun(self: Game, row: integer, col: integer): string?
function Game:floor(cell) end

---API 2. Marks a cell itself. The mark lies under any tile, stays when tiles move, and is drawn in place of a wall. nil
---takes it off.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_floor(cell, mark) end

---API 3. In a board game on a flat grid of squares: each pair of equal, unlocked tiles that a link joins, as a move
---from either one to the other.
---@return ListedMove[]
function Game:links() end

---API 3. In a board game: the two ends and the corners of the link between two cells, whatever is on them. nil if there
---is none.
---@param from Cell
---@param to Cell
---@return Cell[]?
function Game:link(from, to) end

---API 3. In a board game: takes two tiles off the board, and shows the link that joins them.
---@param from Cell
---@param to Cell
function Game:match(from, to) end

---API 2. Replaces the board with a new one that can be cleared. The score, the clock and everything else carry on, and
---floors and marks go with the old board. In a board game it fills the empty cells, takes only `tiles`, and expects a
---`settle` after each pair if the level has a gravity.
---@param keys? Deal
function Game:deal(keys) end

---API 2. Rearranges the tiles so that they can be cleared. It spends none of the player's shuffles, and does not call
---`on_shuffle`. With a pile (API 3), it puts those tiles in a random order instead. Each id then stays where it is, so
---no tile can be followed.
---@param pile? string|Cell
---@return boolean shuffled false if no arrangement could be cleared.
function Game:shuffle(pile) end

---API 2. The number that the game was dealt from. On the daily board it is the date, as in 20310309.
---@return integer
function Game:seed() end

---API 2. How many uses a button has left; nil if they are unlimited.
---@param id string
---@return integer?
function Game:uses(id) end

---API 2. Sets how many uses a button has left. One with none cannot be pressed.
---@param id string
---@param count integer? nil for unlimited.
function Game:set_uses(id, count) end

---API 2. Gives uses to a button, or takes them. An unlimited one stays so.
---@param id string
---@param count integer
function Game:add_uses(id, count) end

---API 2. Shows a card, and returns at once. The clock stops, and no move is taken until the player answers. Only this
---script's `on_answer` hears the answer. With one choice or none, the card is a page of a story, which is always shown.
---`extras` may have an `id`, which comes back as `answer.id`, and a `picture` from the pack. A card has up to 8
---choices. Up to 16 may wait at once, and 200 may follow each other with no move between them.
---@param text Text
---@param choices? Text[]
---@param extras? { id?: string, picture?: string }
function Game:ask(text, choices, extras) end

---API 3. In a race, has `on_attack` called on the board of the racer's target, or with `all`, on every rival's. Outside
---a race it does nothing. One move or one second may send eight.
---@param id string One word.
---@param extras? { amount?: integer, all?: boolean } `amount` is from 0 to 255, or 1 if left out.
function Game:attack(id, extras) end

---API 2. Lets a short text rise from a cell. One move or one second may set off 32. The screen shows the latest 16, and
---3 on one cell.
---@param cell Cell
---@param text Text
---@overload fun(self: Game, row: integer, col: integer, text: Text)
function Game:float(cell, text) end

---API 2. Shows a large text over the board for a moment. One move or one second may set off 4, and the screen shows the
---latest.
---@param text Text
---@param size? integer From 1 to 5; 2 if left out.
function Game:callout(text, size) end

---API 2. Throws sparks from a cell. One move or one second may set off 64. The screen shows the latest 32, counting
---explosions and shattering ice.
---@param cell Cell
---@overload fun(self: Game, row: integer, col: integer)
function Game:burst(cell) end

---API 2. Shakes the board. One move or one second may set off 4, and the screen shows the latest.
function Game:shake() end

---API 2. Plays one of the theme's sounds, or a WAV, Ogg or MP3 file in the pack. One move or one second may play 8.
---@param name string Such as "match", or "sounds/gong.ogg".
---@param pitch? integer Semitones up or down, at most 24.
function Game:sound(name, pitch) end

---API 2. Shows a labelled bar beside the board. One that has drained stays empty. A game has up to 3.
---@param label Text
---@param share number? From 0 to 1; nil hides the bar.
---@param seconds? number If given, the bar drains to nothing in this time.
function Game:set_meter(label, share, seconds) end

---API 2. The number of the player to move, counted from 1. A lone player is 1.
---@return integer
function Game:player() end

---API 2. The next player who is still in. A lone player has none.
---@return integer
function Game:opponent() end

---API 2. In `play`: the same player makes the next move too.
function Game:again() end

---API 2. Outside `play`: hands the turn to the next player.
function Game:pass() end

---API 2. Marks a step of a long move. The board as it is now is animated before what follows. Up to 64 calls count in
---one move, and at most 24 steps are animated.
function Game:show() end

---API 2. Turns a tile into another kind. It keeps its id and its marks, and is shown flipping over.
---@param cell Cell
---@param kind integer
---@overload fun(self: Game, row: integer, col: integer, kind: integer)
function Game:set_kind(cell, kind) end

---API 3. Calls `attempt(game, ...)` on a copy of the game, which it may change even in `moves`, and returns its
---results. `game.vars` is not copied, so it should only read that. Tries may lie 16 deep.
---@param attempt fun(game: Game, ...: any): ...: any
---@param ... any
---@return any ...
function Game:try(attempt, ...) end

---API 3. How many empty cells lie that way, and the kind of what ends them: -1 for a wall, and nil for the edge. It is
---`ray` without the tables.
---@param cell Cell|[integer, integer]
---@param direction Direction
---@return integer empty
---@return integer? kind
---@overload fun(self: Game, row: integer, col: integer, direction: Direction): integer, integer?
function Game:look(cell, direction) end

---API 3. How many empty cells are next to the tile's `group`, and the size of that group. An empty cell counts only its
---own neighbours.
---@param cell Cell|[integer, integer]
---@return integer liberties
---@return integer size
---@overload fun(self: Game, row: integer, col: integer): integer, integer
function Game:liberties(cell) end

---API 3. How many empty cells are nearer to a tile of this kind than to any other, walking over empty cells.
---@param kind integer
---@param range? integer Counts only those within this many steps.
---@return integer
function Game:influence(kind, range) end

---API 3. 16 letters and digits that stand for the kinds on all cells. Keep them in `game.vars` to find a repeated
---position.
---@return string
function Game:position() end

---API 2. Slides all tiles to one side, as far as they go.
---@param side DirectionName
---@return boolean moved
function Game:pack(side) end

---API 2. A copy of the board, where `grid[row][col]` is what `get` would return.
---@return integer[][]
function Game:grid() end

---API 2. The next cell in a direction; nil past the edge.
---@param cell Cell
---@param direction Direction
---@return Cell?
---@overload fun(self: Game, row: integer, col: integer, direction: Direction): Cell?
function Game:step(cell, direction) end

---API 2. The up to eight cells that touch a cell.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:around(cell) end

---API 2. The empty cells in a direction, and the cell of the tile or wall that ends them, if one does.
---@param cell Cell
---@param direction Direction
---@return Cell[] empty
---@return Cell? blocker
---@overload fun(self: Game, row: integer, col: integer, direction: Direction): Cell[], Cell?
function Game:ray(cell, direction) end

---API 2. Every line that runs in a direction, each listed from the end that it leads to. Without one (API 3), the
---level's own `lines`.
---@param direction? Direction
---@return Cell[][]
function Game:lines(direction) end

---API 3. The cells of a region, in the order in which they were listed. Without one, all those of the board.
---@param region? string
---@return Cell[]
function Game:cells(region) end

---API 3. Whether a cell is in a region.
---@param cell Cell
---@param region string
---@return boolean
function Game:is_in(cell, region) end

---API 3. The neighbouring cells, empty or not.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:adjacent(cell) end

---API 3. The steps to a cell's neighbours on this grid: four, or six.
---@return Direction[]
function Game:directions() end

---API 3. The fewest steps between neighbours from one cell to another, whatever stands in the way. nil if none lead
---there.
---@param from Cell
---@param to Cell
---@return integer?
function Game:distance(from, to) end

---API 3. The empty cells that a piece reaches by one or more jumps, each straight over a neighbouring tile.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:jumps(cell) end

---API 3. Whether the group of a cell has cells in both regions.
---@param cell Cell
---@param region string
---@param other string
---@return boolean
function Game:joins(cell, region, other) end

---API 3. The same cell on a player's own board.
---@param player integer
---@param cell Cell|integer[]
---@return Cell
function Game:on_board(player, cell) end

---API 3. The player whose board or zone a cell is in.
---@param cell Cell
---@return integer?
---@overload fun(self: Game, row: integer, col: integer): integer?
function Game:owner(cell) end

---API 3. Whether a cell has a tile that is free, as the key `free` says.
---@param cell Cell
---@return boolean
---@overload fun(self: Game, row: integer, col: integer): boolean
function Game:is_free(cell) end

---API 3. The free tiles of the board.
---@return Tile[]
function Game:free_tiles() end

---API 3. A random order in which all the tiles on the board can be taken, as lists of `count` cells that are free
---together. `count` is at most 8. nil if 20 tries find none.
---@param count integer
---@return Cell[][]?
function Game:clearing_order(count) end

---API 3. The tiles of a zone, from the first or lowest. Where each player has one, it is by default that of the player
---to move. The list also serves as a pile, and as a move's `to`.
---@param id string
---@param player? integer
---@return Pile
function Game:zone(id, player) end

---API 3. The tiles on a place, or in the zone that a cell is in. A `pile` is always a zone's id or any cell. Where each
---player has that zone, the id means the one of the player to move.
---@param pile string|Cell|integer[]
---@return Pile
function Game:pile(pile) end

---API 3. The last tile of a zone or a place.
---@param pile string|Cell
---@return Tile?
function Game:top(pile) end

---API 3. The id of the zone that a cell is in.
---@param cell Cell
---@return string?
---@overload fun(self: Game, row: integer, col: integer): string?
function Game:zone_of(cell) end

---API 3. Adds a new tile for each kind of a list, or `count` of one kind.
---@param pile string|Cell
---@param kinds integer[]|integer
---@param count? integer
function Game:fill(pile, kinds, count) end

---API 3. Moves `count` tiles, or one, from the top of a zone or place to another. Returns how many there were room and
---tiles for.
---@param from string|Cell
---@param to string|Cell
---@param count? integer
---@return integer taken
function Game:take(from, to, count) end

---API 3. Orders the tiles of a zone by kind. In a zone that not all see, each id stays where it is.
---@param pile string|Cell
function Game:sort(pile) end

---API 3. Moves the tiles of a zone to its first cells. Sorting and shuffling do that too.
---@param pile string|Cell
function Game:close_up(pile) end

---API 2. A flood fill: the cells that hold the same as this one and are joined to it by their sides.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:group(cell) end

---API 2. The length of the longest straight run of a tile's kind through it, diagonals included.
---@param cell Cell
---@return integer
---@overload fun(self: Game, row: integer, col: integer): integer
function Game:longest_line(cell) end

---API 2. The cells that are part of at least `length` equal tiles in a row or a column.
---@param length integer
---@return Cell[]
function Game:runs(length) end

---API 2. The cells of other kinds in a straight line between this tile and another of its kind. With `length`, only
---lines of exactly that many.
---@param cell Cell
---@param length? integer
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer, length?: integer): Cell[]
function Game:flanked(cell, length) end

---API 2. The empty cells on which a tile of this kind would flank something.
---@param kind integer
---@return Cell[]
function Game:flanking_cells(kind) end

---API 2. Entry `n` counts the straight stretches of `length` cells with `n` tiles of the kind and nothing else.
---@param kind integer
---@param length integer
---@return integer[]
function Game:open_lines(kind, length) end

---API 2. How often these kinds lie in a straight line, reading in each of the eight directions. 0 is an empty cell.
---@param kinds integer[]
---@return integer
function Game:count_pattern(kinds) end

---API 3. How many play this game, whether or not they are still in.
---@return integer
function Game:players() end

---API 3. The players who have not lost yet, in order.
---@return integer[]
function Game:still_in() end

---API 3. The players who have won. It is empty until the game is over.
---@return integer[]
function Game:winners() end

---API 3. The players with the highest score, among those who are still in.
---@return integer[]
function Game:leaders() end

---API 3. Gives the turn to `player`, or if that one is out, to the next who is in. In `play`, that happens after the
---move.
---@param player integer
function Game:turn_to(player) end

---API 3. Draws a number as `game:random(1, sides)` does, and shows it to everybody as a die. Up to six dice of one move
---lie beside the board until the next throw.
---@param sides? integer Up to 100; 6 if left out.
---@return integer
function Game:roll(sides) end

---API 3. Says who sees a tile's kind and face, wherever it goes. It counts for more than the `seen_by` of the tile's
---zone, and nil leaves it to that again.
---@param cell Cell
---@param who integer|integer[]|"all"|"nobody"|nil
---@overload fun(self: Game, row: integer, col: integer, who: integer|integer[]|"all"|"nobody"|nil)
function Game:show_to(cell, who) end

---API 3. Whether a player sees the kind of the tile on a cell.
---@param player integer
---@param cell Cell
---@return boolean
---@overload fun(self: Game, player: integer, row: integer, col: integer): boolean
function Game:sees(player, cell) end
