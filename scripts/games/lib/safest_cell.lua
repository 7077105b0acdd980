-- The hint for Mines. It reasons from the numbers alone, and does not trust the player's flags.

---@class Clue
---@field cells table<integer, true> The ids of the closed tiles around a number that are still in doubt.
---@field size integer How many of those there are.
---@field mines integer How many of them are mines.

---@param game Game
---@param closed integer
---@param is_mine table<integer, boolean>
---@return Clue[]
local function read_clues(game, closed, is_mine)
  local clues = {}
  for _, number in ipairs(game:tiles()) do
    local clue = { cells = {}, size = 0, mines = number.kind }
    for _, cell in ipairs(number.kind < closed and game:around(number) or {}) do
      local tile = game:tile(cell)
      if tile and is_mine[tile.id] then
        clue.mines = clue.mines - 1
      elseif tile and tile.kind >= closed then
        clue.cells[tile.id], clue.size = true, clue.size + 1
      end
    end
    if clue.size > 0 then clues[#clues + 1] = clue end
  end
  return clues
end

---If `more` needs a mine in every cell that it does not share with `fewer`, those cells are mines, and
---the cells that only `fewer` has are safe. Notes the mines, and returns a safe cell's id if there is one.
---@param more Clue
---@param fewer Clue
---@param is_mine table<integer, boolean>
---@return integer? safe
---@return boolean found_mines
local function compare(more, fewer, is_mine)
  if more.mines < fewer.mines then return nil, false end
  local own = {}
  for id in pairs(more.cells) do
    if not fewer.cells[id] then own[#own + 1] = id end
  end
  if #own ~= more.mines - fewer.mines then return nil, false end
  for _, id in ipairs(own) do is_mine[id] = true end
  for id in pairs(fewer.cells) do
    if not more.cells[id] then return id, true end
  end
  return nil, #own > 0
end

---@param game Game
---@param closed integer
---@param density number The chance of a mine where no number says more.
---@param clues Clue[]
---@param is_mine table<integer, boolean>
---@return Tile
local function least_risky(game, closed, density, clues, is_mine)
  local risks = {}
  for _, clue in ipairs(clues) do
    for id in pairs(clue.cells) do risks[id] = math.max(risks[id] or 0, clue.mines / clue.size) end
  end
  local best, least
  for _, tile in ipairs(game:tiles()) do
    local risk = risks[tile.id] or density
    if tile.kind >= closed and not is_mine[tile.id] and (not best or risk < least) then best, least = tile, risk end
  end
  return best
end

---@type Clue
local NO_CLUE = { cells = {}, size = 0, mines = 0 }

---@param game Game
---@param closed integer Kinds below this are numbers, and the rest are still closed.
---@param mines integer How many mines the board has.
---@return Tile
return function(game, closed, mines)
  local is_mine, rows, cols = {}, game:size()
  while true do
    local clues, learnt = read_clues(game, closed, is_mine), false
    for _, clue in ipairs(clues) do
      if clue.mines == 0 then return assert(game:find(assert(next(clue.cells)))) end
      if select(2, compare(clue, NO_CLUE, is_mine)) then learnt = true end
    end
    -- Pairs of clues take longer, so they are tried only when no single clue helps.
    for _, more in ipairs(learnt and {} or clues) do
      for _, fewer in ipairs(clues) do
        local safe, found_mines = compare(more, fewer, is_mine)
        if safe then return assert(game:find(safe)) end
        learnt = learnt or found_mines
      end
    end
    if not learnt then return least_risky(game, closed, mines / (rows * cols), clues, is_mine) end
  end
end
