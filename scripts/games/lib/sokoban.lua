-- The rules of Sokoban. A level gives its name, its layout and any limits, and gets a whole game back.
local BEAR, CRATE, STORED = 1, 2, 3
local DIRECTIONS = { "up", "down", "left", "right" }
local GOAL = { picture = "art/goal.svg" }

---@param game Game
local function moves(game)
  local list, bear = {}, assert(game:tiles(BEAR)[1], "the room needs a bear")
  for _, direction in ipairs(DIRECTIONS) do
    local ahead = game:step(bear, direction)
    if ahead and game:get(ahead) >= CRATE then ahead = game:step(ahead, direction) end
    if ahead and game:get(ahead) == 0 then list[#list + 1] = { direction = direction } end
  end
  return list
end

---@param game Game
---@param move PlayedMove
local function play(game, move)
  local bear = game:tiles(BEAR)[1]
  local ahead = assert(game:step(bear, move.direction))
  if game:get(ahead) ~= 0 then
    local beyond = assert(game:step(ahead, move.direction))
    game:move(ahead, beyond)
    game:set_kind(beyond, game:floor(beyond) and STORED or CRATE)
  end
  game:move(bear, ahead)
  if game:count(CRATE) == 0 then game:win({ en = "Every crate is stored.", zh = "箱子全部归位。" }) end
end

---A crate in a corner can never come out, which tells the solver to look no further.
---@param game Game
local function evaluate(game)
  local loose = game:tiles(CRATE)
  for _, crate in ipairs(loose) do
    local row, col = crate.row, crate.col
    local wall_beside = game:get(row, col - 1) == -1 or game:get(row, col + 1) == -1
    if wall_beside and (game:get(row - 1, col) == -1 or game:get(row + 1, col) == -1) then return -math.huge end
  end
  return -#loose
end

---In `layout`, `@` is the bear, `$` a crate and `o` a goal. `*` is a crate on a goal, and `+` the bear on one.
---@param level { name: Text, layout: string }
---@return BoardGame
return function(level)
  ---@type table
  local rules = {
    api = 3, game = "board", backdrop = "fortress",
    description = { en = "Push every crate onto a flower. You cannot pull.", zh = "把每个箱子推到花上，只能推不能拉。" },
    legend = {
      ["@"] = BEAR, ["$"] = CRATE, o = { floor = GOAL },
      ["*"] = { kind = STORED, floor = GOAL }, ["+"] = { kind = BEAR, floor = GOAL },
    },
    faces = { { picture = "art/bear.svg" }, { picture = "art/crate.svg" }, { picture = "art/crate_stored.svg" } },
    kind_names = { { en = "Bear", zh = "小熊" }, { en = "Crate", zh = "箱子" }, { en = "Stored crate", zh = "到位的箱子" } },
    picture_names = { [GOAL.picture] = { en = "a flower", zh = "花" } },
    square_colours = { "#f5e6c4", "#eedcb4" },
    moves = moves, play = play, evaluate = evaluate,
  }
  for key, value in pairs(level) do rules[key] = value end
  return rules
end
