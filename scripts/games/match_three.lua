local KINDS = 6

local function fill(game)
  for _, cell in ipairs(game:empty_cells()) do game:set(cell, game:random(1, KINDS)) end
end

-- Whether the sweet at this place of the grid is one of three in a row or a column.
local function in_run(grid, row, col)
  local kind, line = grid[row][col], grid[row]
  local function same(other_row) return grid[other_row] and grid[other_row][col] == kind end
  return line[col - 1] == kind and (line[col - 2] == kind or line[col + 1] == kind)
    or line[col + 1] == kind and line[col + 2] == kind
    or same(row - 1) and (same(row - 2) or same(row + 1))
    or same(row + 1) and same(row + 2)
end

local function try_swap(grid, add, row, col, to_row, to_col)
  grid[row][col], grid[to_row][to_col] = grid[to_row][to_col], grid[row][col]
  if in_run(grid, row, col) or in_run(grid, to_row, to_col) then
    add(row, col, to_row, to_col)
    add(to_row, to_col, row, col)
  end
  grid[row][col], grid[to_row][to_col] = grid[to_row][to_col], grid[row][col]
end

local function new_board(game)
  local unwanted = game:tiles()
  repeat
    for _, sweet in ipairs(unwanted) do game:remove(sweet) end
    fill(game)
    unwanted = game:runs(3)
  until #unwanted == 0
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "festival", rows = 8, cols = 8, move_limit = 25, target_score = 2000, stars = { 2000, 2400, 2800 },
  name = { en = "Match three", zh = "三消" },
  description = { en = "Swap two neighbours to line up three. Cascades score more.", zh = "交换相邻的糖果连成三个，连锁消除得分更高。" },
  faces = {
    { picture = "art/sweet_heart.svg" }, { picture = "art/sweet_star.svg" }, { picture = "art/sweet_drop.svg" },
    { picture = "art/sweet_cube.svg" }, { picture = "art/sweet_gem.svg" }, { picture = "art/sweet_ball.svg" },
  },
  kind_names = {
    { en = "Heart", zh = "爱心" }, { en = "Star", zh = "星星" }, { en = "Drop", zh = "水滴" }, { en = "Cube", zh = "方糖" },
    { en = "Gem", zh = "宝石" }, { en = "Ball", zh = "圆球" },
  },
  square_colours = { "#fdeef5", "#f8dfec" },
  preview = { "12345", "63121", "41516", "25163", "34625" },
  on_start = new_board,
  on_stuck = function(game)
    game:show()
    game:callout({ en = "No swaps left", zh = "无处可换" })
    game:message({ en = "No swap could make three, so here are new sweets.", zh = "没有能连成三个的交换，糖果已重新摆放。" })
    new_board(game)
  end,
  moves = function(game, add)
    local grid = game:grid()
    for row = 1, 8 do
      for col = 1, 8 do
        if col < 8 then try_swap(grid, add, row, col, row, col + 1) end
        if row < 8 then try_swap(grid, add, row, col, row + 1, col) end
      end
    end
  end,
  play = function(game, move)
    game:swap(move.from, move.to)
    local wave, matched = 1, game:runs(3)
    while #matched > 0 do
      game:show()
      for _, sweet in ipairs(matched) do game:remove(sweet) end
      game:add_score(10 * wave * #matched)
      game:float(matched[(#matched + 1) // 2], "+" .. 10 * wave * #matched)
      game:show()
      game:pack("down")
      fill(game)
      wave, matched = wave + 1, game:runs(3)
    end
  end,
  on_win = function(game) game:add_score(80 * (game:moves_left() or 0)) end,
}
