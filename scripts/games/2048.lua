-- A tile of kind n shows 2 to the power n.
local GOAL = 11
local faces = {}
for kind = 1, GOAL do faces[kind] = tostring(1 << kind) end

local function add_tile(game)
  local free = game:empty_cells()
  game:set(free[game:random(1, #free)], game:random(1, 10) == 1 and 2 or 1)
end

local function can_slide(game, tiles, direction)
  for _, tile in ipairs(tiles) do
    local ahead = game:step(tile, direction)
    if ahead and (game:get(ahead) == 0 or game:get(ahead) == tile.kind) then return true end
  end
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "peaks", look = "tiles", rows = 4, cols = 4, faces = faces,
  name = { en = "2048", zh = "2048 方块" },
  description = { en = "Slide the tiles. Equal numbers merge. Reach 2048.", zh = "滑动数字，相同的合二为一，合出 2048 即胜。" },
  kind_colours = {
    "#fff6e3", "#ffe9b8", "#ffc98a", "#ffab73", "#ff8f7a", "#ff7d9c", "#e3a3f5", "#a9b4ff", "#7fd0f7", "#7fe0b0", "#ffd92e",
  },
  preview = { ". . 1 .", "2 1 . .", "5 4 3 1", "11 9 7 6" },
  on_start = function(game)
    add_tile(game)
    add_tile(game)
  end,
  moves = function(game, add)
    local tiles = game:tiles()
    for _, direction in ipairs({ "up", "down", "left", "right" }) do
      if can_slide(game, tiles, direction) then add { direction = direction } end
    end
  end,
  play = function(game, move)
    game:pack(move.direction)
    game:show()
    for _, line in ipairs(game:lines(move.direction)) do
      for i = 1, #line - 1 do
        local kind = game:get(line[i])
        if kind > 0 and game:get(line[i + 1]) == kind then
          game:move(line[i + 1], line[i])
          game:set_kind(line[i], kind + 1)
          game:add_score(2 << kind)
          if kind + 1 == GOAL then game:win({ en = "You made 2048.", zh = "合出了 2048。" }) end
        end
      end
    end
    game:pack(move.direction)
    add_tile(game)
  end,
  -- Room to move is good. So are rows and columns that only rise or only fall.
  evaluate = function(game)
    local grid, total = game:grid(), -30 * game:count()
    for line = 1, 4 do
      local left, right, up, down = 0, 0, 0, 0
      for i = 1, 3 do
        local across, along = grid[line][i] ^ 3 - grid[line][i + 1] ^ 3, grid[i][line] ^ 3 - grid[i + 1][line] ^ 3
        if across > 0 then left = left + across else right = right - across end
        if along > 0 then up = up + along else down = down - along end
      end
      total = total - math.min(left, right) - math.min(up, down)
    end
    return total
  end,
}
