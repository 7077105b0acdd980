-- White's pieces are kinds 1 to 6, and Black's are the same plus 6.
local PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = 1, 2, 3, 4, 5, 6
local BASE, OWNER = { 0, 6 }, { 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2 }
local AHEAD, HOME = { -1, 1 }, { 8, 1 }
local STRAIGHT, DIAGONAL = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }, { { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } }
local LEAPS = { { -2, -1 }, { -2, 1 }, { -1, -2 }, { -1, 2 }, { 1, -2 }, { 1, 2 }, { 2, -1 }, { 2, 1 } }
local ALL_WAYS = table.move(DIAGONAL, 1, 4, 5, { table.unpack(STRAIGHT) })
local WAYS, RANGE = { {}, LEAPS, DIAGONAL, STRAIGHT, ALL_WAYS, ALL_WAYS }, { 0, 1, 7, 7, 7, 1 }
local PROMOTIONS = { queen = QUEEN, rook = ROOK, bishop = BISHOP, knight = KNIGHT }
-- The rights to castle, as bits, that depend on each square. A square is 10 * row + col.
local RIGHTS = { [11] = 1, [18] = 2, [15] = 3, [81] = 4, [88] = 8, [85] = 12 }
local WORTH = { 100, 310, 330, 500, 920, 0 }

local function is_attacked(game, row, col, by)
  for _, way in ipairs(ALL_WAYS) do
    local gap, kind = game:look(row, col, way)
    local piece, slider = OWNER[kind] == by and kind - BASE[by], way[1] * way[2] == 0 and ROOK or BISHOP
    local is_near = piece == KING or piece == PAWN and slider == BISHOP and way[1] ~= AHEAD[by]
    if piece == QUEEN or piece == slider or is_near and gap == 0 then return true end
  end
  for _, way in ipairs(LEAPS) do
    if game:get(row + way[1], col + way[2]) == BASE[by] + KNIGHT then return true end
  end
end

local function in_check(game, player)
  local king = game:tiles(BASE[player] + KING)[1]
  return is_attacked(game, king.row, king.col, 3 - player)
end

-- Makes a move, with the other half of en passant or castling. Returns whether it leaves its own king safe.
local function make(game, piece, row, col)
  local player = OWNER[piece.kind]
  local kind = piece.kind - BASE[player]
  if kind == PAWN and col ~= piece.col and game:get(row, col) == 0 then game:remove(piece.row, col) end
  if kind == KING and math.abs(col - piece.col) == 2 then game:move(row, col == 7 and 8 or 1, row, (col + 5) // 2) end
  game:move(piece, row, col)
  return not in_check(game, player)
end

local function add_pawn_moves(game, pawn, player, offer)
  local row = pawn.row + AHEAD[player]
  for col = pawn.col - 1, pawn.col + 1 do
    local there, is_straight = game:get(row, col), col == pawn.col
    if is_straight and there == 0 or not is_straight and OWNER[there] == 3 - player then
      if row ~= HOME[3 - player] then offer(pawn, row, col) else
        for _, choice in ipairs({ "queen", "rook", "bishop", "knight" }) do offer(pawn, row, col, choice) end
      end
    end
    if not is_straight and game.vars.passed == 10 * pawn.row + col then offer(pawn, row, col, nil, true) end
  end
  local is_unmoved = pawn.row == HOME[player] + AHEAD[player]
  if is_unmoved and game:look(pawn, STRAIGHT[player]) >= 2 then offer(pawn, row + AHEAD[player], pawn.col) end
end

local function add_moves(game, player, add)
  local king, is_checked = game:tiles(BASE[player] + KING)[1], in_check(game, player)
  -- Unless it is check, only a move from a line through the king can put it in danger.
  local function offer(piece, row, col, choice, is_en_passant)
    local down, across = math.abs(piece.row - king.row), math.abs(piece.col - king.col)
    local may_expose = is_checked or is_en_passant or down * across == 0 or down == across
    if not may_expose or game:try(make, piece, row, col) then add(piece, row, col, choice) end
  end
  for _, piece in ipairs(game:tiles()) do
    local kind = OWNER[piece.kind] == player and piece.kind - BASE[player]
    if kind == PAWN then add_pawn_moves(game, piece, player, offer) end
    for _, way in ipairs(WAYS[kind] or WAYS[PAWN]) do
      local gap, there = game:look(piece, way)
      if OWNER[there] == 3 - player then gap = gap + 1 end
      for n = 1, math.min(gap, RANGE[kind]) do offer(piece, piece.row + n * way[1], piece.col + n * way[2]) end
    end
  end
  for side = -1, 1, 2 do
    local gap, there = game:look(king, STRAIGHT[side < 0 and 3 or 4])
    local has_right = game.vars.rights & RIGHTS[10 * HOME[player] + (side < 0 and 1 or 8)] ~= 0
    local is_open = king.row == HOME[player] and king.col == 5 and there == BASE[player] + ROOK and gap == (5 - side) // 2
    if has_right and is_open and not is_checked and not is_attacked(game, king.row, 5 + side, 3 - player) then
      offer(king, king.row, 5 + 2 * side)
    end
  end
end

-- Nobody can mate with one knight, or with bishops that all stand on one colour.
local function is_dead(game)
  local colours = {}
  for _, piece in ipairs(game:tiles()) do
    local kind = piece.kind - BASE[OWNER[piece.kind]]
    if kind ~= KING and kind ~= BISHOP then return kind == KNIGHT and game:count() == 3 end
    if kind == BISHOP then colours[(piece.row + piece.col) % 2] = true end
  end
  return not (colours[0] and colours[1])
end

local function position(game, to_move) return game:position() .. to_move .. game.vars.rights .. "/" .. game.vars.passed .. ";" end

local function play(game, move)
  local vars, piece, to, foe = game.vars, game:tile(move.from), move.to, game:opponent()
  local is_pawn, is_capture = piece.kind == BASE[3 - foe] + PAWN, game:get(to) > 0
  make(game, piece, to.row, to.col)
  if move.choice then game:set_kind(to, BASE[3 - foe] + PROMOTIONS[move.choice]) end
  vars.rights = vars.rights & ~(RIGHTS[10 * piece.row + piece.col] or 0) & ~(RIGHTS[10 * to.row + to.col] or 0)
  vars.passed = 0 -- The square of a pawn that can be taken en passant.
  for _, other in ipairs(is_pawn and math.abs(to.row - piece.row) == 2 and game:neighbours(to) or {}) do
    local is_beside = other.kind == BASE[foe] + PAWN and other.row == to.row
    if is_beside and game:try(make, other, to.row + AHEAD[foe], to.col) then vars.passed = 10 * to.row + to.col end
  end
  if is_pawn or is_capture then vars.quiet, vars.history = 0, "" else vars.quiet = vars.quiet + 1 end
  local now, can_move = position(game, foe), false
  vars.history = vars.history .. now
  if vars.quiet >= 100 then add_moves(game, foe, function() can_move = true end) end
  if can_move then game:draw({ en = "Fifty moves each with no capture or pawn move.", zh = "双方各五十步未吃子，也未动兵。" }) end
  if select(2, vars.history:gsub(now, "")) == 3 then game:draw({ en = "The same position three times.", zh = "同一局面出现三次。" }) end
  if vars.quiet == 0 and is_dead(game) then game:draw({ en = "Neither side can checkmate.", zh = "双方都无法将死对方。" }) end
  if in_check(game, foe) then game:float(game:tiles(BASE[foe] + KING)[1], { en = "Check!", zh = "将军！" }) end
end

local function evaluate(game)
  local pieces, total = game:tiles(), 0
  for _, piece in ipairs(pieces) do
    local player = OWNER[piece.kind]
    local kind, advance = piece.kind - BASE[player], math.abs(piece.row - HOME[player])
    local central = 7 - math.abs(piece.row - 4.5) - math.abs(piece.col - 4.5)
    local place = kind == PAWN and advance * advance * (#pieces > 16 and 0.5 or 2) + 3 * central
      or kind == KING and central * (#pieces > 16 and -15 or 10)
      or central * (kind <= BISHOP and 8 or 1)
    total = total + (player == game:player() and 1 or -1) * (WORTH[kind] + place)
  end
  return total
end

local faces, kind_names, choices = {}, {}, {}
local NAMES = { "pawn", "knight", "bishop", "rook", "queen", "king" }
local CHINESE = { "兵", "马", "象", "车", "后", "王" }
for kind, name in ipairs(NAMES) do
  faces[kind], faces[kind + 6] = { picture = "art/chess/white_" .. name .. ".svg" }, { picture = "art/chess/black_" .. name .. ".svg" }
  kind_names[kind], kind_names[kind + 6] = { en = "White " .. name, zh = "白" .. CHINESE[kind] }, { en = "Black " .. name, zh = "黑" .. CHINESE[kind] }
end
for i, name in ipairs({ { "Queen", "后" }, { "Rook", "车" }, { "Bishop", "象" }, { "Knight", "马" } }) do
  choices[i] = { id = NAMES[KING - i], name = { en = name[1], zh = name[2] }, face = { faces[KING - i], faces[KING + 6 - i] } }
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "fortress", players = 2, facing = true,
  name = { en = "Chess", zh = "国际象棋" },
  description = { en = "Attack the other king so that it cannot escape.", zh = "攻击对方的王，让它无处可逃。" },
  rules = {
    en = [[White moves first. A piece captures by moving onto another. You win by checkmate: the other king is attacked, and no move saves it. You may never leave your own king under attack.
The rook moves in straight lines, the bishop diagonally, and the queen both ways. The king moves one square. The knight jumps two squares one way and one to the side.
A pawn moves one square ahead, or two on its first move, and captures diagonally ahead. Just after a double step, it can be taken as if it had moved one (en passant). On the far row it becomes a queen, rook, bishop or knight.
To castle, move the king two squares toward a rook. Neither may have moved, the squares between them must be empty, and the king may not be in check or cross an attacked square.
It is a draw if a player has no move and is not in check, if a position comes up three times, after fifty moves each with no capture or pawn move, or if too few pieces are left to checkmate.]],
    zh = [[白方先走。走到对方棋子所在的格子即可吃掉它。对方的王被攻击且无法解救，就是将死，你即获胜。任何时候都不能让自己的王留在攻击之下。
车走直线，象走斜线，后直斜都能走。王每次走一格。马走“日”字，可以越子。
兵向前走一格，第一步可走两格，斜向前吃子。兵刚走两格时，对方的兵可以当它只走了一格而吃掉它（吃过路兵）。兵到底线后升变为后、车、象或马。
王车易位：把王向车的方向走两格。王和车都必须没动过，中间没有棋子，王不能正被将军，也不能经过受攻击的格子。
以下情况为和棋：未被将军却无棋可走；同一局面出现三次；双方各五十步未吃子也未动兵；剩余子力无法将死对方。]],
  },
  layout = { "rnbqkbnr", "pppppppp", "........", "........", "........", "........", "PPPPPPPP", "RNBQKBNR" },
  legend = { P = 1, N = 2, B = 3, R = 4, Q = 5, K = 6, p = 7, n = 8, b = 9, r = 10, q = 11, k = 12 },
  faces = faces, kind_names = kind_names, choices = choices, square_colours = { "#f3e3bf", "#86ad74" },
  sides = { { name = { en = "White", zh = "白方" }, face = faces[KING] }, { name = { en = "Black", zh = "黑方" }, face = faces[KING + 6] } },
  on_start = function(game)
    game.vars.rights, game.vars.passed, game.vars.quiet = 15, 0, 0
    game.vars.history = position(game, game:player())
  end,
  moves = function(game, add) add_moves(game, game:player(), add) end,
  play = play, evaluate = evaluate,
  on_stuck = function(game)
    if in_check(game, game:player()) then return game:lose({ en = "Checkmate.", zh = "将死。" }) end
    game:draw({ en = "Stalemate.", zh = "无子可动，逼和。" })
  end,
}
