local sudoku = require("sudoku_grid")

-- A tile's kind is its digit.
local ERASE = 0
local GIVEN, CLASH = { picture = "art/sudoku/given.svg" }, { picture = "art/sudoku/clash.svg" }
local GIVEN_DIGITS = { easy = 40, medium = 31, hard = 22 }
local fewest_digits

local function cell_of(i) return { row = (i - 1) // 9 + 1, col = (i - 1) % 9 + 1 } end

local function grid_of(game)
  local grid = {}
  for i = 1, 81 do grid[i] = game:get(cell_of(i)) end
  return grid
end

local function show_floors(game)
  local grid, has_clash = grid_of(game), false
  for i = 1, 81 do
    local clashes = game.vars.given[i] == 0 and sudoku.clashes(grid, i)
    game:set_floor(cell_of(i), game.vars.given[i] > 0 and GIVEN or clashes and CLASH or nil)
    has_clash = has_clash or clashes
  end
  return has_clash
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "snow", rows = 9, cols = 9, blocks = { 3, 3 },
  name = { en = "Sudoku", zh = "数独" },
  description = { en = "Put 1 to 9 into every row, column and box.", zh = "在每行、每列和每宫里填入 1 到 9。" },
  rules = {
    en = [[Fill the grid so that each row, each column and each box of nine cells has every digit from 1 to 9.
Pick a cell, and then its digit. You can change or erase your own digits, but not the shaded ones. A digit that clashes with another is marked in red.
Every puzzle has one solution, and you never need to guess. A hint corrects a wrong digit, or else shows one that you can work out now.]],
    zh = [[填满方格，使每一行、每一列和每个九宫里都有 1 到 9 这九个数字。
先选格子，再选数字。自己填的数字可以修改或擦掉，带底色的不能。与其他数字冲突的会标成红色。
每道题都只有一个解，而且不需要猜。提示会先改正填错的数字，否则给出一个现在就能推出的数字。]],
  },
  options = {
    {
      id = "level", name = { en = "Level", zh = "难度" },
      choices = {
        { id = "easy", name = { en = "Easy", zh = "简单" } },
        { id = "medium", name = { en = "Medium", zh = "中等" } },
        { id = "hard", name = { en = "Hard", zh = "困难" } },
      },
    },
  },
  setup = function(_, chosen) fewest_digits = GIVEN_DIGITS[chosen.level] end,
  faces = { "1", "2", "3", "4", "5", "6", "7", "8", "9" },
  picture_names = { [GIVEN.picture] = { en = "a given square", zh = "题目给定的格子" }, [CLASH.picture] = { en = "a clash", zh = "冲突的格子" } },
  kind_colours = { "#2472d8", "#2c8a3c", "#c2305c", "#7b35b8", "#b5560c", "#0c8088", "#4a3340", "#8a6a00", "#3a46a8" },
  choices = { { id = ERASE, name = { en = "Erase", zh = "擦掉" } } },
  square_colours = "#fffdf6",
  preview = { "89..265..", "2.479...3", "..613.942", "9.5..1234", ".4.2...5.", "..1.43..8", "....87..9", "1.795.32.", "....12..." },
  on_start = function(game)
    game.vars.given = sudoku.puzzle(game, fewest_digits)
    for i, digit in ipairs(game.vars.given) do game:set(cell_of(i), digit) end
    show_floors(game)
  end,
  moves = function(game, add)
    for i, given in ipairs(game.vars.given) do
      local cell = cell_of(i)
      local written = game:get(cell)
      for digit = ERASE, given == 0 and 9 or -1 do
        if digit ~= written then add(cell, digit) end
      end
    end
  end,
  play = function(game, move)
    game:set(move.to, move.choice --[[@as integer]])
    if not show_floors(game) and game:count() == 81 then game:win({ en = "Every digit is right.", zh = "全部填对了。" }) end
  end,
  suggest = function(game)
    local grid, solution = grid_of(game), sudoku.deduce(game.vars.given)
    for i = 1, 81 do
      if grid[i] > 0 and grid[i] ~= solution[i] then return { to = cell_of(i), choice = solution[i] } end
    end
    local forced = sudoku.forced(grid)
    for i = 1, 81 do
      if forced[i] then return { to = cell_of(i), choice = forced[i] } end
    end
  end,
}
