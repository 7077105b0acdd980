-- Row 1 is the track, and rows 2 to 5 are the home columns. Each of the four arms is the one before, turned.
local ARM = {
  { 14, 7 }, { 13, 7 }, { 12, 7 }, { 11, 7 }, { 10, 7 }, { 9, 6 }, { 9, 5 }, { 9, 4 }, { 9, 3 }, { 9, 2 }, { 9, 1 }, { 8, 1 }, { 7, 1 },
  { 14, 8 }, { 13, 8 }, { 12, 8 }, { 11, 8 }, { 10, 8 }, { 9, 8 },
}
local points = { {}, {}, {}, {}, {} }
for arm = 1, 4 do
  for i, at in ipairs(ARM) do
    for _ = 2, arm do at = { at[2], 16 - at[1] } end
    table.insert(points[i <= 13 and 1 or 1 + arm], at)
  end
end
local ARMS = { [2] = { 1, 3 }, [3] = { 1, 2, 3 }, [4] = { 1, 2, 3, 4 } }
local SIDES = { { "red", "#f0484e", "Red", "红方" }, { "green", "#4cbf4a", "Green", "绿方" }, { "yellow", "#ffd02e", "Yellow", "黄方" }, { "blue", "#3d94f0", "Blue", "蓝方" } }
local LAP, HOME = 51, 57

-- How far the player to move has brought a piece, and the cell that is so far along.
local function progress(game, piece)
  local place, arm = game:pile(piece), ARMS[game:players()][game:player()]
  return place.row == 1 and (place.col - 13 * (arm - 1) - 1) % 52 + 1 or LAP + place.col
end
local function cell_at(game, steps)
  local arm = ARMS[game:players()][game:player()]
  return steps <= LAP and { 1, (steps - 1 + 13 * (arm - 1)) % 52 + 1 } or { 1 + arm, steps - LAP }
end

local function moves(game)
  local list, die = {}, game.vars.die
  if not die then return { { button = "roll" } } end
  for _, piece in ipairs(die == 6 and game:zone("yard") or {}) do list[#list + 1] = { from = piece, to = cell_at(game, 1) } end
  for _, piece in ipairs(game:tiles(game:player())) do
    local steps = progress(game, piece) + die
    if steps <= HOME then list[#list + 1] = { from = piece, to = cell_at(game, steps) } end
  end
  return list
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "meadow", players = { 2, 4 }, target_score = 4,
  name = { en = "Ludo", zh = "英式飞行棋" },
  description = { en = "Roll the die, and race all four of your pieces home.", zh = "掷骰子，抢先把四枚棋子全部送到终点。" },
  rules = {
    en = "Roll the die, and move one piece that many squares clockwise. It takes a six to leave the yard, and a six lets you roll again.\nLand on another player's pieces, and they go back to their yard. Your own may share a square.\nAfter one lap a piece turns up its own column, and needs the exact number to reach the middle. The first to bring all four there wins.",
    zh = "掷骰子，让一枚棋子按点数顺时针前进。掷出六点才能出营，掷出六点还可以再掷一次。\n停在别人的棋子上，就把它们打回营地。自己的棋子可以同占一格。\n棋子绕行一圈后转入本色通道，点数正好才能到达中央。最先把四枚棋子都送到的一方获胜。",
  },
  points = points, stack = 4, board_picture = "art/ludo/board.svg",
  zones = { { id = "yard", size = 4, span = 2, owner = "each", at = { 12, 3 } } },
  buttons = { { id = "roll", name = { en = "Roll", zh = "掷骰子" }, icon = "dice" } },
  setup = function(level)
    local facing, faces, sides = {}, {}, {}
    for player, arm in ipairs(ARMS[level.players]) do
      local id, colour, en, zh = table.unpack(SIDES[arm])
      facing[player], faces[player] = 90 * (arm - 1), { picture = "art/ludo/" .. id .. ".svg" }
      sides[player] = { name = { en = en, zh = zh }, colour = colour, face = faces[player] }
    end
    level.facing, level.faces, level.sides = facing, faces, sides
  end,
  on_start = function(game)
    for player = 1, game:players() do game:fill(game:zone("yard", player), player, 4) end
  end,
  moves = moves,
  play = function(game, move)
    if move.button then
      game.vars.die = game:roll(6)
      if #moves(game) > 0 then return game:again() end
    else
      local rival = game:top(move.to)
      if rival and rival.kind ~= game:player() then game:take(move.to, game:zone("yard", rival.kind), 4) end
      game:move(move.from, move.to)
      if move.to.row > 1 and LAP + move.to.col == HOME then game:add_score(1) end
    end
    if game.vars.die == 6 then game:again() end
    game.vars.die = nil
  end,
  evaluate = function(game)
    local worth = 0
    for _, piece in ipairs(game:tiles(game:player())) do worth = worth + 15 + progress(game, piece) end
    return worth
  end,
}
