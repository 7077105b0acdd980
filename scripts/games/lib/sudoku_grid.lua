-- Makes and solves Sudoku puzzles. A grid is a list of 81 digits, row by row, with 0 for an empty cell.
local sudoku = {}

-- The cells of each row, column and box, and the three of those that each cell is in.
local UNITS, UNITS_OF = {}, {}
for unit = 1, 27 do UNITS[unit] = {} end
for i = 1, 81 do
  local row, col = (i - 1) // 9, (i - 1) % 9
  UNITS_OF[i] = { UNITS[1 + row], UNITS[10 + col], UNITS[19 + row // 3 * 3 + col // 3] }
  for _, unit in ipairs(UNITS_OF[i]) do unit[#unit + 1] = i end
end
-- A set of digits is a number with a bit for each. These are the sets of one digit.
local ANY_DIGIT, ONLY_DIGIT = 0x3fe, {}
for digit = 1, 9 do ONLY_DIGIT[1 << digit] = digit end

---Whether the digit in cell `i` is in its row, column or box a second time.
---@param grid integer[]
---@param i integer
function sudoku.clashes(grid, i)
  for _, unit in ipairs(UNITS_OF[i]) do
    for _, other in ipairs(unit) do
      if other ~= i and grid[i] > 0 and grid[other] == grid[i] then return true end
    end
  end
  return false
end

---The digits that need no guess, by cell: the only one that fits a cell, or one that fits only one cell of a unit.
---@param grid integer[]
---@return table<integer, integer>
function sudoku.forced(grid)
  local fitting, found = {}, {}
  for i = 1, 81 do fitting[i] = grid[i] == 0 and ANY_DIGIT or 0 end
  for _, unit in ipairs(UNITS) do
    local used = 0
    for n = 1, 9 do used = used | 1 << grid[unit[n]] end
    for n = 1, 9 do fitting[unit[n]] = fitting[unit[n]] & ~used end
  end
  for _, unit in ipairs(UNITS) do
    local once, twice = 0, 0
    for n = 1, 9 do once, twice = once | fitting[unit[n]], twice | once & fitting[unit[n]] end
    for n = 1, 9 do
      local i = unit[n]
      found[i] = found[i] or ONLY_DIGIT[fitting[i]] or ONLY_DIGIT[fitting[i] & ~twice]
    end
  end
  return found
end

---A copy with the forced digits filled in, until there are no more or the cell `wanted` has one.
---@param grid integer[]
---@param wanted? integer
---@return integer[]
function sudoku.deduce(grid, wanted)
  grid = { table.unpack(grid) }
  repeat
    local found = sudoku.forced(grid)
    for i = 1, 81 do grid[i] = found[i] or grid[i] end
  until not next(found) or found[wanted]
  return grid
end

local function shuffled(game, count)
  local list = {}
  for n = 1, count do table.insert(list, game:random(1, n), n) end
  return list
end

local function fill(game, grid, i)
  if i > 81 then return true end
  for _, digit in ipairs(shuffled(game, 9)) do
    grid[i] = digit
    if not sudoku.clashes(grid, i) and fill(game, grid, i + 1) then return true end
  end
  grid[i] = 0
end

---A puzzle with `fewest` digits, or as near to that as it can get. A digit is taken out only if the rest force it, so
---there is one solution, and `deduce` finds it.
---@param game Game
---@param fewest integer
---@return integer[]
function sudoku.puzzle(game, fewest)
  local grid, left = {}, 81
  for i = 1, 81 do grid[i] = 0 end
  fill(game, grid, 1)
  for _, i in ipairs(shuffled(game, 81)) do
    local digit = grid[i]
    grid[i] = 0
    if left > fewest and sudoku.deduce(grid, i)[i] == digit then left = left - 1 else grid[i] = digit end
  end
  return grid
end

return sudoku
