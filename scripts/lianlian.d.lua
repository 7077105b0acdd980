---@meta
-- What Lianlian gives to scripts, for editors that run the Lua language server. It is never run.
-- Put `---@type Level`, `BoardGame` or `Modifier` above a script's table to have it completed and checked.

---A string or number, or wordings by language: `{ en = "Ice", zh = "冰" }`.
---@alias Text string|number|table<string, string|number>

---A picture that themes draw, or else a short text or a number. `"bomb 7"` is the bomb with a 7 on it.
---With `api = 2`, `{ text = "key" }` stays a word, and `{ picture = PATH }` is a picture in the pack.
---@alias Mark "ice"|"lock"|"chain"|"stone"|"back"|"fog"|"bomb"|"key"|"clock"|"star"|"heart"|"coin"|string|number|{ text: string|number }|{ picture: string }

---What a tile shows: a text, a picture in the pack, or the theme's picture for a kind.
---@alias Face Text|{ picture: string }|{ theme: integer }

---@alias GravityName "none"|"down"|"up"|"left"|"right"|"in_vertical"|"out_vertical"|"in_horizontal"|"out_horizontal"
---@alias Slope "down"|"up"|"left"|"right"|"down_left"|"down_right"|"up_left"|"up_right"
---@alias Region "all"|"top"|"bottom"|"left"|"right"|"top_left"|"top_right"|"bottom_left"|"bottom_right"|{ rows?: integer[], cols?: integer[] }
---One pass of a gravity. With no region it covers the whole board.
---@alias Pass { direction: Slope, region?: Region }|[Slope, Region]|Slope
---A list of passes needs `api = 2`.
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
---@field row integer
---@field col integer

---A tile or stone as it was when you asked for it. Changing this table does not change the board.
---@class Tile: Cell
---@field kind integer In Gomoku, 1 is black and 2 is white.
---@field id integer Follows the tile through gravity and shuffles.
---@field lock? string
---@field cover? string
---@field badge? string

---@class Match
---@field kind integer The kind of the tile at `from`.
---@field other_kind? integer Only in a level with `alike`: the kind of the tile at `to`.
---@field turns integer Corners in the link.
---@field steps integer Length of the link, in cells.
---@field from Cell
---@field to Cell
---@field path Cell[] Both ends, with the corners between them. A corner may be outside the board.
---@field points integer What the pair is worth. `can_match` is not told.

---`{ row, col }` or `{ row, col, height }`, where the first two need not be whole.
---@alias Position number[]

---@class (exact) Layer
---@field layout string|string[]
---@field shift? number[] Rows and columns away from the middle of the first layer.
---@field height? integer 1 is the table. One above the layer before it, by default.

---@class (exact) Zone
---@field id string
---@field size integer The most tiles that it holds.
---@field shape? "row"|"fan"|"column"|"pile"
---@field owner? integer|"each"
---@field seen_by? "all"|"owner"|"nobody"
---@field name? Text
---@field at? Position|Position[] Where on the board it lies.
---@field span? integer How many cells long it is drawn.

---The tiles of a zone or a place, from the lowest. It is also that zone's or place's first cell.
---@class Pile: Cell
---@field [integer] Tile
---@field count integer

---@class Move: Cell
---@field side Side

---Lists a move: `add(to)` or `add(from, to)`, then a choice if it has one. A cell may be `row, col`, and a list of
---cells adds a move for each. `add("empty")` adds every empty cell, and `add { button = id }` any other move.
---@alias Add fun(first: Cell|[integer, integer]|integer|Cell[]|"empty"|ListedMove|ListedMove[], ...: Cell|[integer, integer]|Cell[]|integer|string|nil)

---A move as `moves` lists it: `to`, `from` and `to`, `direction`, `button`, or `button` and `to`.
---@class (exact) ListedMove
---@field from? Cell|[integer, integer]
---@field to? Cell|[integer, integer]
---@field direction? DirectionName
---@field button? string
---@field choice? string|integer API 3: with `to`, a word or number. Where moves differ only in it, the player picks one.

---A move as `play` is given it. It has only the fields that it was listed with.
---@class PlayedMove
---@field from Cell
---@field to Cell
---@field direction DirectionName
---@field button string?
---@field choice any The word or number that it was listed with, if any.

---How a choice of a move is offered.
---@class (exact) MoveChoice
---@field id string|integer
---@field name? Text
---@field face? Face|Face[] One for all, or one for each player.

---How a player is shown.
---@class (exact) SideLook
---@field name? Text
---@field colour? Colour
---@field face? Face

---@class (exact) Button
---@field id string One word, by which hooks and `press` know it.
---@field name? Text
---@field icon? Mark
---@field uses? integer Unlimited if left out.
---@field aim? "tile"|"cell" What the player points at after pressing it.

---`row` and `col` are there only if the button is aimed. The press can then be used as a place.
---@class Press: Cell
---@field id string

---@class Attack
---@field id string
---@field amount integer
---@field from integer The number of the racer who sent it.

---@class Answer
---@field index integer The number of the choice, counted from 1.
---@field id? string The `id` that the question was asked with.

---@class (exact) Option
---@field id string
---@field name? Text
---@field choices (string|number|boolean|{ id: string|number|boolean, name?: Text })[] The first is the default.

---The choice for each option, by the option's id.
---@alias Chosen table<string, any>

---What `game:deal` takes. A key that is left out keeps its value.
---@class (exact) Deal
---@field rows? integer
---@field cols? integer
---@field layout? string|string[]
---@field tiles? integer|integer[]
---@field gravity? Gravity

---@class Hooks
---@field on_button? fun(game: Game, press: Press) API 2: after a button was pressed and a use was spent.
---@field can_press? fun(game: Game, press: Press): (boolean|Text)?, Text? Return false or a sentence to forbid the press. Read-only (API 2).
---@field on_answer? fun(game: Game, answer: Answer) API 2: after a question that this script asked was answered.
---@field on_attack? fun(game: Game, attack: Attack) API 3: in a race, when a rival's attack lands on this board.
---@field on_clear? fun(game: Game) API 2: when the board is empty, before the win is judged.
---@field on_stuck? fun(game: Game) API 2: when there is no move, before the deadlock is judged.
---@field on_shuffle? fun(game: Game) API 2: after the player's shuffle.
---@field on_start? fun(game: Game) After the deal.
---@field on_second? fun(game: Game) At each whole second of the game's clock.
---@field on_win? fun(game: Game) Once, as the game is won.
---@field can_match? fun(game: Game, match: Match): (boolean|Text)?, Text? Return false or a sentence to forbid the pair. Read-only.
---@field score_match? fun(game: Game, match: Match): number? Return what the pair is worth. Read-only.
---@field on_match? fun(game: Game, match: Match) After the pair has gone, before gravity.
---@field on_settle? fun(game: Game, match: Match) After gravity.
---@field can_place? fun(game: Game, move: Move): (boolean|Text)?, Text? Return false or a sentence to forbid the point. Read-only.
---@field on_place? fun(game: Game, move: Move) After the stone is down, before lines are looked for.
---@field on_move? fun(game: Game, move: PlayedMove) API 2, board: after `play`, before the turn passes.

---@class (exact) Level: Hooks
---@field api? integer The version of the API that the script is written for. Write 3, which has all that is marked API 2 or API 3.
---@field game? "link"|"gomoku"|"board"
---@field name? Text
---@field description? Text
---@field rules? Text API 3: how the game is played, with a paragraph on each line. Players read it in the game.
---@field layout? string|string[] Link: `?` dealt, `.` empty, `#` wall, a number a fixed kind. Gomoku: `X`, `O`, `.`, `#`.
---@field time_limit? number Seconds. In Gomoku each player has this long.
---@field move_limit? integer
---@field shuffles? integer Unlimited if left out.
---@field hints? integer Unlimited if left out.
---@field undos? integer Unlimited if left out.
---@field stars? integer[] Rising score thresholds.
---@field theme? string The preferred theme.
---@field sides? (Text|SideLook)[] For each player, a name in place of Black and White. API 3: or a table with a name, a colour and a face.
---@field choices? MoveChoice[] API 3: how the choices of moves are offered.
---@field seeds? integer[] The only seeds that the level is played on.
---@field backdrop? "meadow"|"pond"|"fortress"|"autumn"|"shore"|"bamboo"|"snow"|"festival"|"peaks"|string API 2: the scenery behind the board.
---@field faces? table<integer, Face|Face[]> API 2: for each kind, a face or a list of faces that its tiles take in turn.
---@field square_colours? Colour|Colour[] API 2: one colour for the board, or two for a chequered one.
---@field kind_colours? table<integer, Colour> API 2: the colour of each kind's tile or text.
---@field buttons? Button[] API 2.
---@field options? Option[] API 2: what the player chooses before the game.
---@field setup? fun(level: Level, chosen: Chosen) API 2: edits this table before it is read.
---@field alike? fun(a: integer, b: integer): boolean Whether two kinds of a link level match. `a` is never above `b` (API 2).
---@field rows? integer Link: 5 by default.
---@field cols? integer Link: 10 by default.
---@field tiles? integer|integer[] Link: how many kinds to deal, or which. 6 by default.
---@field max_turns? integer Link: 0 to 4 turns in a link, 2 by default.
---@field ring? boolean Link: whether links may run outside the board.
---@field gravity? Gravity Link.
---@field target_score? integer Link: reaching it wins.
---@field size? integer Gomoku: 5 to 26, 11 by default.
---@field rule? "freestyle"|"standard"|"renju"|"caro" Gomoku.
---@field win_length? integer Gomoku: 5 by default.
---@field to_move? Side Gomoku: who moves first.
---@field opening? "free"|"swap2" Gomoku.
---@field opponent? integer Gomoku: the computer takes the second seat, at a strength from 1 to 5.

---A whole game, with rules of its own. It needs `game = "board"`, and API 2 or later.
---@class (exact) BoardGame: Level
---@field moves fun(game: Game, add: Add): ListedMove[]? Lists the legal moves: with `add` since API 3, or by returning them. Read-only.
---@field setup? fun(level: BoardGame, chosen: Chosen) Edits this table before it is read. `level.players` is the chosen count.
---@field play fun(game: Game, move: PlayedMove) Makes one of them. The turn then passes.
---@field evaluate? fun(game: Game): number Higher when the position is better for `game:player()`. Read-only.
---@field suggest? fun(game: Game): ListedMove? The move for a hint, or nil to let the search decide. Read-only.
---@field guess? fun(game: Game) Makes up `game.vars.hidden`, and in API 3 the unseen tiles, for a search, which is never shown the real ones.
---@field players? integer|[integer, integer] 1 by default, or 2. API 3: up to 6, or the fewest and the most.
---@field look? "squares"|"stones"|"tiles"|"cards"
---@field grid? "square"|"hex"|"edges" API 3.
---@field points? Position[]|Position[][] API 3: cells at free positions. Point `n` is the cell `{ 1, n }`.
---@field lines? "rows"|"loops"|(Cell|integer[]|integer)[][] API 3: the lines that make cells neighbours.
---@field layers? (string|string[]|Layer)[] API 3: layouts that lie on each other, from the lowest.
---@field free? "top"|"side" API 3: whether a free tile also needs an open side.
---@field stack? integer API 3: how many pieces one place holds.
---@field boards? "one"|"each" API 3: whether each player has a board.
---@field zones? Zone[] API 3.
---@field regions? table<string, (Cell|integer[]|integer)[]> API 3: lists of cells by name.
---@field region_colours? table<string, Colour> API 3.
---@field blocks? integer[] API 3: thick lines after each so many rows and columns.
---@field board_picture? string API 3: the path of a picture that is drawn in place of the board.
---@field board_margin? number|number[] API 3: how many cells that picture reaches past the board.
---@field back_picture? string API 3: the path of a picture for the backs of unseen tiles.
---@field facing? boolean|integer[] API 3: the board turns to its viewer. A list has each player's seat, in degrees clockwise.
---@field legend? table<string, integer|{ kind?: integer, floor?: Mark, region?: string }> More symbols for `layout`.
---@field preview? string|string[] A layout for the game's card in the menu.

---@class (exact) Modifier: Hooks
---@field modifier string The id that `--mod` takes.
---@field api? integer The version of the API that the script is written for. Write 3, which has all that is marked API 2 or API 3.
---@field game? "link"|"gomoku"|"board" The only game that it fits.
---@field name? Text
---@field description? Text
---@field options? Option[] API 2: what the player chooses before the game.
---@field setup? fun(level: Level, chosen: Chosen) Edits the level's table before the deal.

---The game in progress. Wherever a method takes a `Cell`, it also takes `row, col`.
---@class Game
---@field vars table<any, any> API 2: the script's own state. In a board game, all state lives here or on the board.
local Game = {}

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

---Every tile, or every tile of one kind, row by row.
---@param kind? integer
---@param region? string API 3.
---@return Tile[]
function Game:tiles(kind, region) end

---How many tiles there are, in all or of one kind.
---@param kind? integer
---@param region? string API 3.
---@return integer
function Game:count(kind, region) end

---The tile with this id, if it is still on the board.
---@param id integer
---@return Tile?
function Game:find(id) end

---The tiles above, left of, right of and below a cell.
---@param cell Cell
---@return Tile[]
---@overload fun(self: Game, row: integer, col: integer): Tile[]
function Game:neighbours(cell) end

---Every empty cell, row by row.
---@param region? string API 3.
---@return Cell[]
function Game:empty_cells(region) end

---The cells of each move that the rules and locks allow. Question hooks are not asked.
---In a board game, the moves that `moves` last listed.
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

---A locked tile cannot be matched. nil unlocks it.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_lock(cell, mark) end

---A covered tile shows its face only while it is selected. nil uncovers it.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_cover(cell, mark) end

---A badge is only shown. nil takes it off.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_badge(cell, mark) end

---@return Gravity
function Game:gravity() end

---Gravity acts after each match, or at `settle`.
---@param gravity Gravity
function Game:set_gravity(gravity) end

---Lets gravity act now.
function Game:settle() end

---The score of `player`, or else of all players together.
---@param player? integer API 3.
---@return integer
function Game:score(player) end

---@param points number Rounded down.
---@param player? integer API 3: whose score it is.
function Game:set_score(points, player) end

---@param points number Rounded down.
---@param player? integer API 3: who gets them, if not the player to move.
function Game:add_score(points, player) end

---The score that wins, if there is one.
---@return integer?
function Game:target() end

---@param points number? nil for no target.
function Game:set_target(points) end

---Seconds since the game began.
---@return number
function Game:time() end

---Seconds left to `side`, or else to whoever is to move; nil if the game is untimed.
---@param side? Side|integer API 3: the number of a player will do.
---@return number?
function Game:time_left(side) end

---@param seconds number? nil makes the game untimed.
function Game:set_time_left(seconds) end

---Gives time to whoever is to move, or takes it. An untimed game stays untimed.
---@param seconds number
function Game:add_time(seconds) end

---Matches, shuffles and stones so far.
---@return integer
function Game:moves() end

---What the move limit still allows: in Gomoku, stones of the first player.
---@return integer?
function Game:moves_left() end

---@return integer?
function Game:move_limit() end

---@param moves integer? nil for no limit.
function Game:set_move_limit(moves) end

---Raises the move limit, if there is one.
---@param moves integer
function Game:add_moves(moves) end

---How many are left; nil if they are unlimited.
---@param which Allowance
---@return integer?
function Game:allowance(which) end

---@param which Allowance
---@param count integer? nil for unlimited.
function Game:set_allowance(which, count) end

---@param which Allowance
---@param count integer
function Game:add_allowance(which, count) end

---Shows a line that says what to do. nil hides it.
---@param goal Text?
function Game:set_goal(goal) end

---Shows a labelled value beside the board. nil hides it.
---@param label Text
---@param value Text?
function Game:set_counter(label, value) end

---Shows a message for a moment.
---@param message Text
function Game:message(message) end

---Whose stone is next, or in `on_place` whose it was. nil unless the game is for two.
---@return Side?
function Game:to_move() end

---@return "playing"|"won"|"lost"|"drawn"
function Game:status() end

---Who has won a game for two.
---@return Side?
function Game:winner() end

---Ends the game as a win for `who`, or else for whoever is to move. A list of players needs API 3.
---@param reason? Text
---@overload fun(self: Game, who: Side|integer|integer[], reason?: Text)
function Game:win(reason) end

---A loss for `who`, or else for whoever is to move. The game goes on while two players are still in.
---@param reason? Text
---@overload fun(self: Game, who: Side|integer|integer[], reason?: Text)
function Game:lose(reason) end

---Ends the game as a draw.
---@param reason? Text
function Game:draw(reason) end

---A whole number from `low` to `high`, drawn from the game's seed.
---@param low integer
---@param high integer
---@return integer
function Game:random(low, high) end

-- The methods from here on need `api = 2`.

---Changes what one tile shows. nil gives it a face of its kind again.
---@param cell Cell
---@param face Face?
---@overload fun(self: Game, row: integer, col: integer, face: Face?)
function Game:set_face(cell, face) end

---The mark on a cell itself, if it has one.
---@param cell Cell
---@return string?
---@overload fun(self: Game, row: integer, col: integer): string?
function Game:floor(cell) end

---Marks a cell itself, under any tile. nil takes the mark off.
---@param cell Cell
---@param mark Mark?
---@overload fun(self: Game, row: integer, col: integer, mark: Mark?)
function Game:set_floor(cell, mark) end

---API 3, in a board game: each pair of equal, unlocked tiles that a link joins, as a move from either one to the other.
---@return ListedMove[]
function Game:links() end

---API 3, in a board game: the two ends and the corners of the link between two cells, whatever is on them.
---@param from Cell
---@param to Cell
---@return Cell[]?
function Game:link(from, to) end

---API 3, in a board game: takes two tiles off the board, and shows the link that joins them.
---@param from Cell
---@param to Cell
function Game:match(from, to) end

---Replaces the board with a new one that can be cleared. In a board game, it fills the empty cells and takes only `tiles`.
---@param keys? Deal
function Game:deal(keys) end

---Rearranges the tiles so that they can be cleared. It spends none of the player's shuffles.
---With a zone (API 3), puts its tiles in a random order instead.
---@param pile? string|Cell
---@return boolean shuffled false if no arrangement could be cleared.
function Game:shuffle(pile) end

---The number that the game was dealt from.
---@return integer
function Game:seed() end

---What is left of a button; nil if it is unlimited.
---@param id string
---@return integer?
function Game:uses(id) end

---@param id string
---@param count integer? nil for unlimited.
function Game:set_uses(id, count) end

---@param id string
---@param count integer
function Game:add_uses(id, count) end

---Shows a card, and holds the game until the player answers. With no choices it is a story page.
---@param text Text
---@param choices? Text[]
---@param extras? { id?: string, picture?: string }
function Game:ask(text, choices, extras) end

---API 3. In a race, has `on_attack` called on a rival's board, or with `all`, on every rival's. Elsewhere it does nothing.
---@param id string One word.
---@param extras? { amount?: integer, all?: boolean } `amount` is from 0 to 255, or 1 if left out.
function Game:attack(id, extras) end

---Lets a short text rise from a cell.
---@param cell Cell
---@param text Text
---@overload fun(self: Game, row: integer, col: integer, text: Text)
function Game:float(cell, text) end

---Shows a large text over the board for a moment.
---@param text Text
---@param size? integer From 1 to 5; 2 if left out.
function Game:callout(text, size) end

---Throws sparks from a cell.
---@param cell Cell
---@overload fun(self: Game, row: integer, col: integer)
function Game:burst(cell) end

---Shakes the board.
function Game:shake() end

---Plays one of the theme's sounds, or a WAV, Ogg or MP3 file in the pack.
---@param name string Such as "match", or "sounds/gong.ogg".
---@param pitch? integer Semitones up or down, at most 24.
function Game:sound(name, pitch) end

---Shows a labelled bar beside the board.
---@param label Text
---@param share number? From 0 to 1; nil hides the bar.
---@param seconds? number If given, the bar drains to nothing in this time.
function Game:set_meter(label, share, seconds) end

---Who is to move, counted from 1.
---@return integer
function Game:player() end

---The next player who is still in. A lone player has none.
---@return integer
function Game:opponent() end

---In `play`: the same player makes the next move too.
function Game:again() end

---Outside `play`: hands the turn to the next player.
function Game:pass() end

---Marks a step of a long move. The board as it is now is animated before what follows.
function Game:show() end

---Turns a tile into another kind. It keeps its id and its marks.
---@param cell Cell
---@param kind integer
---@overload fun(self: Game, row: integer, col: integer, kind: integer)
function Game:set_kind(cell, kind) end

---API 3: calls `attempt(game, ...)` on a copy of the game, which it may change even in `moves`, and returns its results.
---`game.vars` is not copied.
---@param attempt fun(game: Game, ...: any): ...: any
---@param ... any
---@return any ...
function Game:try(attempt, ...) end

---API 3: how many empty cells lie that way, and the kind of what ends them: -1 for a wall, and nil for the edge.
---@param cell Cell|[integer, integer]
---@param direction Direction
---@return integer empty
---@return integer? kind
---@overload fun(self: Game, row: integer, col: integer, direction: Direction): integer, integer?
function Game:look(cell, direction) end

---API 3: how many empty cells are next to the tile's group, and the size of that group. An empty cell stands alone.
---@param cell Cell|[integer, integer]
---@return integer liberties
---@return integer size
---@overload fun(self: Game, row: integer, col: integer): integer, integer
function Game:liberties(cell) end

---API 3: how many empty cells are nearer to a tile of this kind than to any other, walking over empty cells.
---@param kind integer
---@param range? integer Counts only those within this many steps.
---@return integer
function Game:influence(kind, range) end

---API 3: 16 letters and digits that stand for the kinds on all cells.
---@return string
function Game:position() end

---Slides all tiles to one side, as far as they go.
---@param side DirectionName
---@return boolean moved
function Game:pack(side) end

---A copy of the board, where `grid[row][col]` is what `get` would return.
---@return integer[][]
function Game:grid() end

---The next cell in a direction; nil past the edge.
---@param cell Cell
---@param direction Direction
---@return Cell?
---@overload fun(self: Game, row: integer, col: integer, direction: Direction): Cell?
function Game:step(cell, direction) end

---The up to eight cells that touch a cell.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:around(cell) end

---The empty cells in a direction, and the cell of the tile or wall that ends them.
---@param cell Cell
---@param direction Direction
---@return Cell[] empty
---@return Cell? blocker
---@overload fun(self: Game, row: integer, col: integer, direction: Direction): Cell[], Cell?
function Game:ray(cell, direction) end

---Every line that runs in a direction, each listed from the end that it leads to.
---Without one (API 3), the level's own `lines`.
---@param direction? Direction
---@return Cell[][]
function Game:lines(direction) end

---The cells of a region, or of the whole board. API 3.
---@param region? string
---@return Cell[]
function Game:cells(region) end

---Whether a cell is in a region. API 3.
---@param cell Cell
---@param region string
---@return boolean
function Game:is_in(cell, region) end

---The neighbouring cells, empty or not. API 3.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:adjacent(cell) end

---The steps to a cell's neighbours on this grid. API 3.
---@return Direction[]
function Game:directions() end

---The fewest steps between neighbours from one cell to another, or nil if none lead there. API 3.
---@param from Cell
---@param to Cell
---@return integer?
function Game:distance(from, to) end

---The empty cells that a piece reaches by one or more jumps over tiles. API 3.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:jumps(cell) end

---Whether the group of a cell has cells in both regions. API 3.
---@param cell Cell
---@param region string
---@param other string
---@return boolean
function Game:joins(cell, region, other) end

---The same cell on a player's own board. API 3.
---@param player integer
---@param cell Cell|integer[]
---@return Cell
function Game:on_board(player, cell) end

---The player whose board or zone a cell is in. API 3.
---@param cell Cell
---@return integer?
---@overload fun(self: Game, row: integer, col: integer): integer?
function Game:owner(cell) end

---Whether a cell has a tile that is free. API 3.
---@param cell Cell
---@return boolean
---@overload fun(self: Game, row: integer, col: integer): boolean
function Game:is_free(cell) end

---The free tiles of the board. API 3.
---@return Tile[]
function Game:free_tiles() end

---A random order in which all tiles can be taken, `count` free ones at a time; nil if none is found. API 3.
---@param count integer
---@return Cell[][]?
function Game:clearing_order(count) end

---The tiles of a zone. Where each player has one, it is by default that of the player to move. API 3.
---@param id string
---@param player? integer
---@return Pile
function Game:zone(id, player) end

---The tiles on a place, or in the zone that a cell is in. API 3.
---@param pile string|Cell|integer[]
---@return Pile
function Game:pile(pile) end

---The last tile of a zone or a place. API 3.
---@param pile string|Cell
---@return Tile?
function Game:top(pile) end

---The id of the zone that a cell is in. API 3.
---@param cell Cell
---@return string?
---@overload fun(self: Game, row: integer, col: integer): string?
function Game:zone_of(cell) end

---Adds a new tile for each kind of a list, or `count` of one kind. API 3.
---@param pile string|Cell
---@param kinds integer[]|integer
---@param count? integer
function Game:fill(pile, kinds, count) end

---Moves tiles from the top of one zone or place to another. API 3.
---@param from string|Cell
---@param to string|Cell
---@param count? integer
---@return integer taken
function Game:take(from, to, count) end

---Orders the tiles of a zone by kind. API 3.
---@param pile string|Cell
function Game:sort(pile) end

---Moves the tiles of a zone to its first cells. API 3.
---@param pile string|Cell
function Game:close_up(pile) end

---The cells that hold the same as this one and are joined to it by their sides.
---@param cell Cell
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer): Cell[]
function Game:group(cell) end

---The length of the longest straight run of a tile's kind through it, diagonals included.
---@param cell Cell
---@return integer
---@overload fun(self: Game, row: integer, col: integer): integer
function Game:longest_line(cell) end

---The cells that are part of at least `length` equal tiles in a row or a column.
---@param length integer
---@return Cell[]
function Game:runs(length) end

---The cells of other kinds in a straight line between this tile and another of its kind.
---With `length`, only lines of exactly that many.
---@param cell Cell
---@param length? integer
---@return Cell[]
---@overload fun(self: Game, row: integer, col: integer, length?: integer): Cell[]
function Game:flanked(cell, length) end

---The empty cells on which a tile of this kind would flank something.
---@param kind integer
---@return Cell[]
function Game:flanking_cells(kind) end

---Entry `n` counts the straight stretches of `length` cells with `n` tiles of the kind and nothing else.
---@param kind integer
---@param length integer
---@return integer[]
function Game:open_lines(kind, length) end

---How often these kinds lie in a straight line, reading in each of the eight directions. 0 is an empty cell.
---@param kinds integer[]
---@return integer
function Game:count_pattern(kinds) end

-- The methods from here on need `api = 3`.

---How many play this game, whether or not they are still in.
---@return integer
function Game:players() end

---The players who have not lost yet, in order.
---@return integer[]
function Game:still_in() end

---The players who have won. It is empty until the game is over.
---@return integer[]
function Game:winners() end

---The players with the highest score, among those who are still in.
---@return integer[]
function Game:leaders() end

---Gives the turn to `player`, or if that one is out, to the next who is in. In `play`, that happens after the move.
---@param player integer
function Game:turn_to(player) end

---A random number from 1, which everybody is shown as a die.
---@param sides? integer Up to 100; 6 if left out.
---@return integer
function Game:roll(sides) end

---Says who sees a tile's kind and face, wherever it goes. nil leaves that to its zone again.
---@param cell Cell
---@param who integer|integer[]|"all"|"nobody"|nil
---@overload fun(self: Game, row: integer, col: integer, who: integer|integer[]|"all"|"nobody"|nil)
function Game:show_to(cell, who) end

---Whether a player sees the kind of the tile on a cell.
---@param player integer
---@param cell Cell
---@return boolean
---@overload fun(self: Game, player: integer, row: integer, col: integer): boolean
function Game:sees(player, cell) end
