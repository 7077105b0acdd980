local each_board = require("each_board")

local TILES_FOR_EACH_KEY, MOST_KEYS, LOCKS_FOR_EACH_KEY = 16, 3, 3

---Tiles are kept by id, which follows them through gravity and shuffles.
---@type { key: integer, locks: integer[] }[]
local sets = {}

---@param game Game
---@param index integer
local function open(game, index)
  local set = table.remove(sets, index)
  for _, id in ipairs(set.locks) do
    local tile = game:find(id)
    if tile then
      game:set_lock(tile, nil)
      game:set_badge(tile, nil)
    end
  end
  local key = game:find(set.key)
  if key then game:set_badge(key, nil) end
end

---@param game Game
local function turn_keys(game)
  for index = #sets, 1, -1 do
    if not game:find(sets[index].key) then open(game, index) end
  end
  -- A key can be shut in behind its own locks, and that must not end the game.
  while #sets > 0 and not game:has_move() do
    open(game, 1)
    game:message({ en = "No pair could go, so some locks gave way.", zh = "无牌可消，锁自动打开了。" })
  end
  game:set_counter({ en = "Keys", zh = "钥匙" }, #sets)
end

---@param game Game
local function lock_up(game)
  sets = {}
  local plain = {}
  for _, tile in ipairs(game:tiles()) do
    if not tile.lock and not tile.badge then plain[#plain + 1] = tile end
  end
  local function pick() return table.remove(plain, game:random(1, #plain)) end

  for number = 1, math.min(#plain // TILES_FOR_EACH_KEY, MOST_KEYS) do
    local key, locks = pick(), {}
    game:set_badge(key, "key " .. number)
    for index = 1, LOCKS_FOR_EACH_KEY do
      local tile = pick()
      game:set_lock(tile, "lock")
      game:set_badge(tile, number)
      locks[index] = tile.id
    end
    sets[number] = { key = key.id, locks = locks }
  end
  turn_keys(game)
end

return each_board(lock_up, {
  modifier = "keys",
  api = 3,
  game = "link",
  name = { en = "Keys and locks", zh = "钥匙与锁" },
  description = {
    en = "Match a tile with a key to open the locks with its number.",
    zh = "消掉带钥匙的牌，即可打开编号相同的锁。",
  },

  -- The dealer knows nothing of locks, so the player may need to shuffle.
  setup = function(level)
    level.shuffles = nil
  end,

  on_settle = turn_keys,
  -- An item can take a key away, or leave no pair.
  on_button = turn_keys,
  on_stuck = turn_keys,
})
