-- Kalah, with six pits a side and four seeds in each. Seeds are sown anticlockwise, past the other player's store.
-- A last seed in your store earns another move. In an empty pit of yours, it is captured with the seeds opposite,
-- if there are any. When either side is empty, each player keeps the seeds on their own side, and the most seeds win.
local PIT_ROW = { 3, 1 }
local STORE = { { row = 2, col = 8 }, { row = 2, col = 1 } }

-- A cell with n seeds holds a tile of kind n + 1.
local FACES = {}
for count = 0, 48 do FACES[count + 1] = tostring(count) end

local function seeds(game, cell)
  return game:get(cell) - 1
end

local function add_seeds(game, cell, count)
  game:set_kind(cell, game:get(cell) + count)
end

local function take_seeds(game, cell)
  local count = seeds(game, cell)
  game:set_kind(cell, 1)
  return count
end

local function next_cell(cell)
  if cell.row == 3 then
    return cell.col < 7 and { row = 3, col = cell.col + 1 } or STORE[1]
  elseif cell.row == 1 then
    return cell.col > 2 and { row = 1, col = cell.col - 1 } or STORE[2]
  end
  return cell == STORE[1] and { row = 1, col = 7 } or { row = 3, col = 2 }
end

local function seeds_in_pits(game, player)
  local total = 0
  for col = 2, 7 do total = total + seeds(game, { row = PIT_ROW[player], col = col }) end
  return total
end

local function finish(game)
  local south = seeds(game, STORE[1]) + seeds_in_pits(game, 1)
  local north = seeds(game, STORE[2]) + seeds_in_pits(game, 2)
  local result = south .. " to " .. north
  if south == north then
    game:draw(result)
  else
    game:win(south > north and 1 or 2, result)
  end
end

return {
  api = 3, game = "board", name = "Mancala", players = 2,
  sides = { "South", "North" }, look = "tiles", faces = FACES,
  layout = [[
    _555555_
    1______1
    _555555_
  ]],

  moves = function(game, add)
    for col = 2, 7 do
      local pit = { row = PIT_ROW[game:player()], col = col }
      if seeds(game, pit) > 0 then add(pit) end
    end
  end,

  play = function(game, move)
    local me, other = game:player(), game:opponent()
    local cell = move.to
    for _ = 1, take_seeds(game, cell) do
      cell = next_cell(cell)
      if cell == STORE[other] then cell = next_cell(cell) end
      add_seeds(game, cell, 1)
    end

    if cell == STORE[me] then
      game:again()
    elseif cell.row == PIT_ROW[me] and seeds(game, cell) == 1 then
      local opposite = { row = PIT_ROW[other], col = cell.col }
      if seeds(game, opposite) > 0 then
        add_seeds(game, STORE[me], take_seeds(game, cell) + take_seeds(game, opposite))
      end
    end

    if seeds_in_pits(game, me) == 0 or seeds_in_pits(game, other) == 0 then finish(game) end
  end,
}
