local safest_cell = require("safest_cell")

-- Kinds 1 to 8 are the numbers.
local GRASS, FLAG, MINE = 9, 10, 11
-- How many mines a board of each size has.
local MINES = { [9] = 10, [12] = 22, [16] = 40 }

local function key(cell) return cell.row * 100 + cell.col end

-- The mines are laid after the first click, and away from it.
local function lay_mines(game, first)
  local mines, free = {}, {}
  for _, cell in ipairs(game:tiles()) do
    if math.abs(cell.row - first.row) > 1 or math.abs(cell.col - first.col) > 1 then free[#free + 1] = cell end
  end
  for _ = 1, MINES[game:size()] do mines[key(table.remove(free, game:random(1, #free)))] = true end
  return mines
end

local function dig(game, cell, mines)
  if game:get(cell) < GRASS then return end
  local count = 0
  for _, near in ipairs(game:around(cell)) do
    if mines[key(near)] then count = count + 1 end
  end
  if count > 0 then return game:set_kind(cell, count) end
  game:remove(cell)
  for _, near in ipairs(game:around(cell)) do dig(game, near, mines) end
end

local function explode(game, cell, mines)
  for _, tile in ipairs(game:tiles()) do
    if mines[key(tile)] then game:set_kind(tile, MINE) end
  end
  game:burst(cell)
  game:shake()
  game:lose({ en = "That was a mine.", zh = "踩到地雷了。" })
end

-- A number that has all its flags digs up the rest of the squares around it.
local function chord(game, number)
  local grass, flags = {}, 0
  for _, near in ipairs(game:around(number)) do
    local kind = game:get(near)
    if kind == FLAG then flags = flags + 1 end
    if kind == GRASS then grass[#grass + 1] = near end
  end
  return flags == game:get(number) and grass or {}
end

local function show_mines_left(game)
  game:set_counter({ en = "Mines", zh = "地雷" }, MINES[game:size()] - game:count(FLAG))
end

---@type BoardGame
return {
  api = 3, game = "board",
  name = { en = "Mines", zh = "扫雷" },
  description = { en = "Dig up every safe square. A number counts the mines around it.", zh = "挖开所有安全的格子，数字表示周围的地雷数。" },
  options = { { id = "size", name = { en = "Size", zh = "大小" }, choices = { 9, 12, 16 } } },
  setup = function(level, chosen) level.rows, level.cols = chosen.size, chosen.size end,
  faces = {
    "1", "2", "3", "4", "5", "6", "7", "8",
    { picture = "art/grass.svg" }, { picture = "art/flag.svg" }, { picture = "art/mine.svg" },
  },
  kind_names = { [9] = { en = "Grass", zh = "草地" }, [10] = { en = "Flag", zh = "旗子" }, [11] = { en = "Mine", zh = "地雷" } },
  kind_colours = { "#2472d8", "#2c8a3c", "#dc3545", "#7b35b8", "#b5560c", "#0c8f96", "#4a3340", "#77707a" },
  square_colours = { "#f5e0b8", "#edd5a8" },
  buttons = { { id = "flag", name = { en = "Flag", zh = "插旗" }, icon = { picture = "art/flag.svg" }, aim = "tile" } },
  preview = { ". . 1 9 9", ". 1 2 9 9", ". 1 10 9 9", "1 2 2 9 9", "9 10 9 9 9" },
  on_start = function(game)
    for _, cell in ipairs(game:empty_cells()) do game:set(cell, GRASS) end
    show_mines_left(game)
  end,
  moves = function(game, add)
    for _, tile in ipairs(game:tiles()) do
      if tile.kind == GRASS or tile.kind < GRASS and #chord(game, tile) > 0 then add(tile) end
      if tile.kind >= GRASS then add { button = "flag", to = tile } end
    end
  end,
  play = function(game, move)
    if move.button then
      game:set_kind(move.to, game:get(move.to) == FLAG and GRASS or FLAG)
      return show_mines_left(game)
    end
    -- Hints are never shown `vars.hidden`.
    local mines = game.vars.hidden or lay_mines(game, move.to)
    game.vars.hidden = mines
    for _, cell in ipairs(game:get(move.to) == GRASS and { move.to } or chord(game, move.to)) do
      if mines[key(cell)] then return explode(game, cell, mines) end
      dig(game, cell, mines)
    end
    show_mines_left(game)
    if game:count(GRASS) + game:count(FLAG) == MINES[game:size()] then
      game:win({ en = "Every safe square is open.", zh = "安全的格子都挖开了。" })
    end
  end,
  suggest = function(game)
    local cell = safest_cell(game, GRASS, MINES[game:size()])
    return { to = cell, button = game:get(cell) == FLAG and "flag" or nil }
  end,
}
