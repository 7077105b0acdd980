-- Red's pieces are kinds 1 to 7, and Black's are the same plus 7.
local GENERAL, ADVISOR, ELEPHANT, HORSE, CHARIOT, CANNON, SOLDIER = 1, 2, 3, 4, 5, 6, 7
local BASE, OWNER = { 0, 7 }, { 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2 }
local AHEAD, HOME = { -1, 1 }, { 10, 1 }
local STRAIGHT, DIAGONAL = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }, { { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } }
local WORTH = { 0, 200, 200, 400, 900, 450, 100 }

local function kind_of(piece) return piece.kind - BASE[OWNER[piece.kind]] end
local function has_crossed(player, row) return math.abs(row - HOME[player]) >= 5 end
local function general_of(game, player) return game:tiles(BASE[player] + GENERAL)[1] end

-- The two generals may not face each other, so that counts as check too.
local function in_check(game, player)
  local general, foe = general_of(game, player), BASE[3 - player]
  local row, col = general.row, general.col
  for _, way in ipairs(STRAIGHT) do
    local gap, kind = game:look(row, col, way)
    if kind == foe + CHARIOT or kind == foe + GENERAL then return true end
    if kind == foe + SOLDIER and gap == 0 and way[1] ~= -AHEAD[player] then return true end
    if kind then gap, kind = game:look(row + (gap + 1) * way[1], col + (gap + 1) * way[2], way) end
    if kind == foe + CANNON then return true end
  end
  for _, way in ipairs(DIAGONAL) do
    local leg_row, leg_col = row + way[1], col + way[2]
    if game:get(leg_row, leg_col) == 0 then
      if game:get(leg_row + way[1], leg_col) == foe + HORSE then return true end
      if game:get(leg_row, leg_col + way[2]) == foe + HORSE then return true end
    end
  end
end

-- Calls `offer` with each point that the piece could go to, whatever stands there.
local function reach(game, piece, offer)
  local player, kind, row, col = OWNER[piece.kind], kind_of(piece), piece.row, piece.col
  for _, way in ipairs((kind == ADVISOR or kind == ELEPHANT) and DIAGONAL or STRAIGHT) do
    local down, right = way[1], way[2]
    local gap, blocker = game:look(piece, way)
    if kind == GENERAL or kind == ADVISOR then
      local is_in_palace = math.abs(row + down - HOME[player]) <= 2 and math.abs(col + right - 5) <= 1
      if is_in_palace then offer(piece, row + down, col + right) end
    elseif kind == SOLDIER then
      if down == AHEAD[player] or down == 0 and has_crossed(player, row) then offer(piece, row + down, col + right) end
    elseif kind == ELEPHANT then
      if gap > 0 and not has_crossed(player, row + 2 * down) then offer(piece, row + 2 * down, col + 2 * right) end
    elseif kind == HORSE and gap > 0 then
      offer(piece, row + 2 * down + right, col + 2 * right + down)
      offer(piece, row + 2 * down - right, col + 2 * right - down)
    elseif kind ~= HORSE then
      for n = 1, gap do offer(piece, row + n * down, col + n * right) end
      local steps = gap + 1
      if kind == CANNON and blocker then steps = steps + game:look(row + steps * down, col + steps * right, way) + 1 end
      offer(piece, row + steps * down, col + steps * right)
    end
  end
end

local function is_safe(game, piece, row, col)
  game:move(piece, row, col)
  return not in_check(game, OWNER[piece.kind])
end

local function add_moves(game, player, add)
  local general, is_checked = general_of(game, player), in_check(game, player)
  -- Unless it is check, only a move beside the general, or from or to one of its lines, can put it in danger.
  local function offer(piece, row, col)
    local there = game:get(row, col)
    if not there or OWNER[there] == player then return end
    local down, across = math.abs(piece.row - general.row), math.abs(piece.col - general.col)
    local may_expose = is_checked or down * across <= 1 or row == general.row or col == general.col
    if not may_expose or game:try(is_safe, piece, row, col) then add(piece, row, col) end
  end
  for _, piece in ipairs(game:tiles()) do
    if OWNER[piece.kind] == player then reach(game, piece, offer) end
  end
end

local function can_take(game, player, cell, from)
  local can = false
  add_moves(game, player, function(piece, row, col)
    can = can or row == cell.row and col == cell.col and (not from or piece.id == from.id)
  end)
  return can
end

local function is_protected(game, hunter, prey)
  game:move(hunter, prey)
  return can_take(game, OWNER[prey.kind], prey)
end

-- The threats that count as a chase, each filed under its hunter and its prey. Generals and soldiers may chase, a soldier
-- may be chased until it has crossed the river, and a threat that a like piece returns is an offer to trade.
local function chases(game, player)
  local found = {}
  add_moves(game, player, function(hunter, row, col)
    local prey, kind = game:tile(row, col), kind_of(hunter)
    if not prey or kind == GENERAL or kind == SOLDIER or kind_of(prey) == GENERAL then return end
    if kind_of(prey) == SOLDIER and not has_crossed(3 - player, row) then return end
    if kind_of(prey) == kind and can_take(game, 3 - player, hunter, prey) then return end
    local wins_a_chariot = kind_of(prey) == CHARIOT and (kind == HORSE or kind == CANNON)
    if wins_a_chariot or not game:try(is_protected, hunter, prey) then found[hunter.id .. " " .. prey.id] = prey.id end
  end)
  return found
end

-- Counts for how many moves in a row the player has given check, and has made a new threat against each piece.
local function count_threats(game, player, chases_before)
  local before, now = game.vars.threats[player], {}
  if in_check(game, 3 - player) then now.check = (before.check or 0) + 1 end
  for pair, prey in pairs(chases(game, player)) do
    if not chases_before[pair] then now[prey] = (before[prey] or 0) + 1 end
  end
  game.vars.threats[player] = now
end

-- A position has come up again after `length` moves each. Checking all the way is worse than chasing all the way.
local function judge_repetition(game, length)
  local guilt = { 0, 0 }
  for player, threats in ipairs(game.vars.threats) do
    for target, count in pairs(threats) do
      if count >= length then guilt[player] = math.max(guilt[player], target == "check" and 2 or 1) end
    end
  end
  if guilt[1] == guilt[2] then return game:draw({ en = "The same position three times.", zh = "同一局面出现三次。" }) end
  local loser = guilt[1] > guilt[2] and 1 or 2
  game:lose(loser, guilt[loser] == 2 and { en = "Perpetual check loses.", zh = "长将判负。" } or { en = "Perpetual chase loses.", zh = "长捉判负。" })
end

local function has_attackers(game)
  for _, piece in ipairs(game:tiles()) do
    if kind_of(piece) > ELEPHANT then return true end
  end
end

local function play(game, move)
  local vars, player, foe = game.vars, game:player(), game:opponent()
  if game:get(move.to) > 0 then vars.quiet, vars.history, vars.threats = 0, "", nil else vars.quiet = vars.quiet + 1 end
  -- Threats matter only between the second time of a position and the third, so they are not counted before.
  local chases_before = vars.threats and chases(game, player)
  game:move(move.from, move.to)
  if chases_before then count_threats(game, player, chases_before) end
  local now, can_move = game:position() .. foe .. ";", false
  local _, times_before = vars.history:gsub(now, "")
  if times_before == 1 then vars.threats = vars.threats or { {}, {} } end
  if times_before == 2 then judge_repetition(game, #vars.history:match(".*(" .. now .. ".*)") // #now // 2) end
  vars.history = vars.history .. now
  if vars.quiet >= 120 then add_moves(game, foe, function() can_move = true end) end
  if can_move then game:draw({ en = "Sixty moves each with no capture.", zh = "双方各六十步未吃子。" }) end
  if vars.quiet == 0 and not has_attackers(game) then
    game:draw({ en = "No piece is left that can cross the river.", zh = "双方都没有能过河的棋子。" })
  end
  if in_check(game, foe) then game:float(general_of(game, foe), { en = "Check!", zh = "将军！" }) end
end

local function evaluate(game)
  local total = 0
  for _, piece in ipairs(game:tiles()) do
    local player, kind = OWNER[piece.kind], kind_of(piece)
    local advance, central = math.min(math.abs(piece.row - HOME[player]), 7), 4 - math.abs(piece.col - 5)
    local place = kind == SOLDIER and (advance >= 5 and 70 + 10 * central or 5 * advance)
      or kind == HORSE and 8 * (advance + central)
      or kind == CHARIOT and 6 * (math.min(advance, 4) + math.min(central, 3))
      or kind == CANNON and 5 * central
      or kind == GENERAL and -15 * advance
      or 3 * central
    total = total + (player == game:player() and 1 or -1) * (WORTH[kind] + place)
  end
  return total
end

local faces, kind_names = {}, {}
local CHINESE = { "帅", "仕", "相", "马", "车", "炮", "兵", "将", "士", "象", "马", "车", "炮", "卒" }
for kind, name in ipairs({ "general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier" }) do
  faces[kind], faces[kind + 7] = { picture = "art/xiangqi/red_" .. name .. ".svg" }, { picture = "art/xiangqi/black_" .. name .. ".svg" }
  kind_names[kind], kind_names[kind + 7] = { en = "Red " .. name, zh = "红" .. CHINESE[kind] }, { en = "Black " .. name, zh = "黑" .. CHINESE[kind + 7] }
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "peaks", players = 2, facing = true, look = "stones",
  name = { en = "Xiangqi", zh = "中国象棋" },
  description = { en = "Chinese chess: trap the other general.", zh = "渡过楚河汉界，将死对方的将帅。" },
  rules = {
    en = [[Red moves first. A piece captures by moving onto another. A player with no legal move loses, in check or not. You may never leave your general under attack, or facing the other general on an open file.
The general (帥 將) moves one point along a line, and an advisor (仕 士) one point diagonally. Both stay in the palace. An elephant (相 象) moves two points diagonally, cannot jump, and stays on its side of the river.
A chariot (車) moves any distance along a line. So does a cannon (炮 砲), but it captures by jumping over exactly one piece. A horse (馬) moves one point along a line, which must be empty, and then one diagonally outward. A soldier (兵 卒) moves one point ahead, or sideways too once it is across the river.
When a position comes up for the third time, a player who gave check with every move since the second time loses. Failing that, so does one who chased the same piece with every move. To chase is to threaten an unprotected piece, or to threaten a chariot with a horse or cannon. Generals and soldiers may chase, and a soldier that has not crossed the river may be chased.
Any other third repetition is a draw. So are sixty moves each with no capture, and a game in which no piece can cross the river.]],
    zh = [[红方先走。走到对方棋子所在的位置即可吃掉它。被将死或困毙（无棋可走）的一方判负。不能送将，将帅也不能在同一直线上照面。
帅（将）每次直走一步，仕（士）斜走一步，都不能出九宫。相（象）走“田”字，不能塞象眼，也不能过河。
车走直线，步数不限。炮的走法和车一样，但吃子时必须隔一个棋子。马走“日”字，不能蹩马腿。兵（卒）每次向前一步，过河后也可以横走。
同一局面第三次出现时，若一方自第二次以来步步将军，判负；否则，步步捉同一个棋子的一方判负。“捉”指威胁无根的棋子，或用马、炮威胁车。将帅和兵卒可以长捉，未过河的兵卒可以被长捉。
其他的三次重复为和棋。双方各六十步未吃子，或双方都没有能过河的棋子，也是和棋。]],
  },
  layout = {
    "rheagaehr", ".........", ".c.....c.", "s.s.s.s.s", ".........",
    ".........", "S.S.S.S.S", ".C.....C.", ".........", "RHEAGAEHR",
  },
  legend = { G = 1, A = 2, E = 3, H = 4, R = 5, C = 6, S = 7, g = 8, a = 9, e = 10, h = 11, r = 12, c = 13, s = 14 },
  faces = faces, kind_names = kind_names, board_picture = "art/xiangqi/board.svg",
  sides = {
    { name = { en = "Red", zh = "红方" }, colour = "#cf2030", face = faces[GENERAL] },
    { name = { en = "Black", zh = "黑方" }, colour = "#23283a", face = faces[GENERAL + 7] },
  },
  on_start = function(game) game.vars.quiet, game.vars.history = 0, game:position() .. game:player() .. ";" end,
  moves = function(game, add) add_moves(game, game:player(), add) end,
  play = play, evaluate = evaluate,
  on_stuck = function(game)
    game:lose(in_check(game, game:player()) and { en = "Checkmate.", zh = "将死。" } or { en = "No piece can move.", zh = "困毙。" })
  end,
}
