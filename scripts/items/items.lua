local WINDOW_SECONDS, COMBO_FOR_AN_ITEM, FREEZE_SECONDS = 4, 4, 10
local COMBO, FROZEN = { en = "Next item", zh = "下一个道具" }, { en = "Time frozen", zh = "时间冻结" }
---@type Button[]
local ITEMS = {
  { id = "bomb", name = { en = "Bomb", zh = "炸弹" }, icon = "bomb", uses = 1, aim = "tile" },
  { id = "freeze", name = { en = "Freeze", zh = "冻结" }, icon = "ice", uses = 0 },
  { id = "mirror", name = { en = "Mirror", zh = "镜子" }, icon = { picture = "art/mirror.svg" }, uses = 0 },
}

-- The items that this modifier adds, by id. A level that has a button of the same id, as the race does, keeps its own.
---@type table<string, Button>
local added = {}

local streak, last_match, items_earned, frozen_for = 0, 0, 0, 0
---@type fun(a: integer, b: integer): boolean
local alike = rawequal

---Blows up a tile together with a partner, so that the rest can still be paired.
---@param game Game
---@param tile Tile
local function blow_up(game, tile)
  game:burst(tile)
  game:remove(tile)
  for _, other in ipairs(game:tiles()) do
    if alike(math.min(tile.kind, other.kind), math.max(tile.kind, other.kind)) then
      game:burst(other)
      game:remove(other)
      return game:add_score(100)
    end
  end
end

---@type table<string, fun(game: Game, press: Press)>
local USE = {
  bomb = function(game, press)
    for _, place in ipairs({ press, table.unpack(game:neighbours(press)) }) do
      local tile = game:tile(place)
      if tile then blow_up(game, tile) end
    end
    game:shake()
    game:sound("explode")
  end,

  freeze = function(game)
    frozen_for = frozen_for + FREEZE_SECONDS
    game:set_meter(FROZEN, 1, frozen_for)
    game:sound("crack")
  end,

  -- Only the top half turns. Turning the whole board would change no link.
  mirror = function(game)
    local rows, cols = game:size()
    for row = 1, math.max(rows // 2, 1) do
      for col = 1, cols // 2 do
        local across = cols + 1 - col
        if game:get(row, col) ~= -1 and game:get(row, across) ~= -1 then game:swap(row, col, row, across) end
      end
    end
    game:sound("shuffle")
  end,
}

---@type Modifier
return {
  modifier = "items",
  game = "link",
  api = 3,
  name = { en = "Items", zh = "道具" },
  description = {
    en = "Four quick matches earn an item: a bomb, a time freeze or a mirror.",
    zh = "快速连消四对可得一个道具：炸弹、时间冻结或镜子。",
  },

  setup = function(level)
    alike = level.alike or alike
    level.buttons = level.buttons or {}
    for _, item in ipairs(ITEMS) do added[item.id] = item end
    for _, button in ipairs(level.buttons) do added[button.id] = nil end
    for _, item in ipairs(ITEMS) do
      if added[item.id] then table.insert(level.buttons, item) end
    end
  end,

  on_match = function(game, match)
    if not next(added) then return end
    streak = game:time() - last_match <= WINDOW_SECONDS and streak + 1 or 1
    last_match = game:time()
    game:set_meter(COMBO, streak / COMBO_FOR_AN_ITEM, WINDOW_SECONDS)
    if streak < COMBO_FOR_AN_ITEM then return end
    streak, items_earned = 0, items_earned + 1
    local item = ITEMS[items_earned % #ITEMS + 1]
    game:add_uses(item.id, 1)
    game:float(match.to, item.name)
  end,

  can_press = function(game, press)
    if added.freeze and press.id == "freeze" and not game:time_left() then
      return { en = "This game has no clock to freeze.", zh = "本局不计时，不用冻结。" }
    end
    return true
  end,

  on_button = function(game, press)
    if added[press.id] then USE[press.id](game, press) end
  end,

  -- The clock is frozen by giving back each second as it passes.
  on_second = function(game)
    if frozen_for == 0 then return end
    frozen_for = frozen_for - 1
    game:add_time(1)
    if frozen_for == 0 then game:set_meter(FROZEN, nil) end
  end,
}
