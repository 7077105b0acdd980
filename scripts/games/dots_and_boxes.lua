local function picture(colour) return { picture = "art/dots_and_boxes/" .. colour .. "_box.svg" } end
local FACES = { picture("red"), picture("blue"), picture("green"), picture("yellow") }

local function finish(game)
  local best, leaders = 0, {}
  for player = 1, game:players() do best = math.max(best, game:score(player)) end
  for player = 1, game:players() do
    if game:score(player) == best then leaders[#leaders + 1] = player end
  end
  local result = { en = "Every box is taken.", zh = "所有方格都已围完。" }
  if #leaders == game:players() then game:draw(result) else game:win(leaders, result) end
end

-- How many lines the fuller of the boxes beside an edge has.
local function most_sides(game, edge)
  local sides = 0
  for _, box in ipairs(game:adjacent(edge)) do sides = math.max(sides, #game:neighbours(box)) end
  return sides
end

-- Draws a line, and then each that closes a box because of it. Returns how many boxes that closes.
local function boxes_given(game, edge)
  game:set(edge, 1)
  local count = 0
  for _, box in ipairs(game:adjacent(edge)) do
    for _, side in ipairs(#game:neighbours(box) == 3 and game:adjacent(box) or {}) do
      if game:get(side) == 0 then count = count + 1 + boxes_given(game, side) end
    end
  end
  return count
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "shore", players = { 2, 4 }, grid = "edges",
  name = { en = "Dots and boxes", zh = "点格棋" },
  description = { en = "Draw a line. Close a box to score it and go again.", zh = "轮流连线，围成方格就得分并再走一步。" },
  rules = {
    en = "Take turns to draw a line between two neighbouring dots.\nWhoever draws the fourth side of a box scores it, and must draw another line.\nWhen every line is drawn, the most boxes win.",
    zh = "轮流在相邻的两点之间连一条线。\n画上方格第四条边的人得到这个方格，并且必须再画一条线。\n所有的线画完后，方格最多的人获胜。",
  },
  options = { { id = "size", name = { en = "Size", zh = "大小" }, choices = { 5, 3, 4, 6 } } },
  setup = function(level, chosen) level.rows, level.cols = chosen.size, chosen.size end,
  faces = FACES,
  sides = {
    { name = { en = "Red", zh = "红方" }, colour = "#f0484e", face = FACES[1] },
    { name = { en = "Blue", zh = "蓝方" }, colour = "#3b82e6", face = FACES[2] },
    { name = { en = "Green", zh = "绿方" }, colour = "#3aa85b", face = FACES[3] },
    { name = { en = "Yellow", zh = "黄方" }, colour = "#f2c02e", face = FACES[4] },
  },
  preview = { "_1_._", "211..", "_2_1_", "..222", "_._1_" },
  moves = function(game, add) add(game:empty_cells("edges")) end,
  play = function(game, move)
    game:set(move.to, game:player())
    for _, box in ipairs(game:adjacent(move.to)) do
      if #game:neighbours(box) == 4 then
        game:set(box, game:player())
        game:add_score(1)
        game:again()
      end
    end
    if #game:empty_cells() == 0 then finish(game) end
  end,
  -- The computer takes any box, or else gives away as few as it can. It searches only the last lines.
  suggest = function(game)
    local edges, best, least = game:empty_cells("edges"), nil, math.huge
    local searched = game:players() == 2 and 20 or 8
    for i = 1, #edges > searched and #edges or 0 do
      local edge = edges[(i + 37 * game:moves()) % #edges + 1]
      local cost = most_sides(game, edge) == 3 and -1 or game:try(boxes_given, edge)
      if cost < least then best, least = edge, cost end
    end
    return best and { to = best }
  end,
}
