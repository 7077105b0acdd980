-- What White is given for moving second.
local KOMI = 7.5
local POINTS = { { picture = "art/go/black_point.svg" }, { picture = "art/go/white_point.svg" } }

-- Puts down a stone and takes off what it captures. Returns the position.
local function put(game, point)
  game:set(point, game:player())
  for _, stone in ipairs(game:neighbours(point)) do
    if game:get(stone) == game:opponent() and game:liberties(stone) == 0 then
      for _, captive in ipairs(game:group(stone)) do game:remove(captive) end
    end
  end
  return game:position()
end

local function is_allowed(game, point, player)
  local can_breathe = game:liberties(point) > 0
  for _, stone in ipairs(game:neighbours(point)) do
    local is_last_liberty = game:liberties(stone) == 1
    if stone.kind == player and not is_last_liberty then can_breathe = true end
    if stone.kind ~= player and is_last_liberty then
      return not game.vars.history:find(game:try(put, point), 1, true) -- Ko.
    end
  end
  return can_breathe
end

-- The player whose stones are the only ones around these empty points, if there is one.
local function owner_of(game, points)
  local owner
  for _, point in ipairs(points) do
    for _, stone in ipairs(game:neighbours(point)) do
      if owner and stone.kind ~= owner then return nil end
      owner = stone.kind
    end
  end
  return owner
end

local function count_up(game)
  local area, is_counted = { game:count(1), game:count(2) }, {}
  for _, first in ipairs(game:empty_cells()) do
    local points = is_counted[100 * first.row + first.col] and {} or game:group(first)
    local owner = owner_of(game, points)
    for _, point in ipairs(points) do
      is_counted[100 * point.row + point.col] = true
      if owner then game:set_floor(point, POINTS[owner]) end
    end
    if owner then area[owner] = area[owner] + #points end
  end
  game:win(area[1] > area[2] + KOMI and 1 or 2, {
    en = ("Points: Black %d, White %d + %.1f."):format(area[1], area[2], KOMI),
    zh = ("黑方 %d 点，白方 %d + %.1f 点。"):format(area[1], area[2], KOMI),
  })
end

-- What a stone is worth with one, two or three liberties: to the player who is to move, and to the other.
local SHORT_OF_BREATH = { { 0.1, 0.6, 0.85 }, { -1.5, 0.3, 0.8 } }

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "bamboo", players = 2, look = "stones",
  picture_names = { [POINTS[1].picture] = { en = "Black's area", zh = "黑方的地" }, [POINTS[2].picture] = { en = "White's area", zh = "白方的地" } },
  name = { en = "Go", zh = "围棋" },
  description = { en = "Surround the larger part of the board.", zh = "围得比对方更多的地盘即胜。" },
  rules = {
    en = [[Black moves first. On your turn, put a stone on an empty point, or pass.
Stones of one colour that are joined by lines make a group, and the empty points next to it are its liberties. A group that loses its last liberty is captured. You may not take your own group's last liberty, unless that captures something.
Ko: a capture may not bring back an earlier position. So play somewhere else before you take a single stone back.
Two passes in a row end the game. Each player scores their stones, and the empty points that only their stones surround. White gets 7.5 more for moving second.
Every stone on the board counts as alive, so capture the dead ones before you pass. That costs you no points.]],
    zh = [[黑方先走。每一手在空点上落一子，或者停一手。
沿线相连的同色棋子是一块棋，紧邻的空点是它的气。没有气的棋被提走。除非能提子，否则不能下在让自己无气的点上。
打劫：提子不能使之前的局面重现，所以要先在别处下一手，才能提回。
双方连续停一手，对局结束。按数子法计分：己方的棋子，加上只被己方围住的空点。白方后走，另加 7.5 点。
盘上的棋子都算活子，所以请先提净死子再停一手，这样做不会损失点数。]],
  },
  options = { { id = "size", name = { en = "Size", zh = "棋盘" }, choices = { 9, 13 } } },
  setup = function(level, chosen) level.rows, level.cols = chosen.size, chosen.size end,
  preview = { ".........", "...12....", "..1.12...", "..1122.2.", "...12....", ".1.122...", "...112.2.", "..1.12...", "........." },
  buttons = { { id = "pass", name = { en = "Pass", zh = "停一手" }, icon = "skip" } },
  on_start = function(game) game.vars.history = game:position() end,
  moves = function(game, add)
    for _, point in ipairs(game:empty_cells()) do
      if is_allowed(game, point, game:player()) then add(point) end
    end
    add { button = "pass" }
  end,
  play = function(game, move)
    if move.to then
      game.vars.history = game.vars.history .. " " .. put(game, move.to)
    elseif game.vars.has_passed then
      count_up(game)
    else
      game:message(game:player() == 1 and { en = "Black passes.", zh = "黑方停一手。" } or { en = "White passes.", zh = "白方停一手。" })
    end
    game.vars.has_passed = not move.to
  end,
  -- A stone is worth a little less than an empty point, so that the computer passes rather than fill its own.
  evaluate = function(game)
    local player, worth = game:player(), { 0, KOMI }
    for _, stone in ipairs(game:tiles()) do
      local scale = SHORT_OF_BREATH[stone.kind == player and 1 or 2]
      worth[stone.kind] = worth[stone.kind] + (scale[game:liberties(stone)] or 0.9)
    end
    for kind = 1, 2 do worth[kind] = worth[kind] + 0.7 * game:influence(kind, 2) + 0.3 * game:influence(kind) end
    return worth[player] - worth[3 - player]
  end,
}
