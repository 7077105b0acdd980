-- Combos earn items. Four of them attack a rival, and three help their owner.
local attacks = require("attacks")

local COMBO_SECONDS, COMBO_FOR_AN_ITEM, BOMBED_PAIRS, HINTED_PAIRS = 5, 4, 2, 3
-- In pairs.
local LONG_LEAD = 3
local COMBO, SHIELDS = { en = "Next item", zh = "下一个道具" }, { en = "Shield", zh = "护盾" }

---@type Button[]
local ITEMS = {
  { id = "fog", name = { en = "Fog", zh = "迷雾" }, icon = { picture = "art/fog.svg" }, uses = 0 },
  { id = "mirror", name = { en = "Mirror", zh = "镜子" }, icon = { picture = "art/mirror.svg" }, uses = 0 },
  { id = "tiles", name = { en = "Tiles", zh = "加牌" }, icon = { picture = "art/tiles.svg" }, uses = 0 },
  { id = "freeze", name = { en = "Freeze", zh = "禁手" }, icon = { picture = "art/freeze.svg" }, uses = 0 },
  { id = "shield", name = SHIELDS, icon = { picture = "art/shield.svg" }, uses = 0 },
  { id = "bomb", name = { en = "Bomb", zh = "炸弹" }, icon = { picture = "art/bomb.svg" }, uses = 0 },
  { id = "hint", name = { en = "Hint", zh = "提示" }, icon = { picture = "art/hint.svg" }, uses = 0 },
}

local combo, last_match, items_earned, shields, hints_left = 0, 0, 0, 0, 0
-- Whoever is hit by a rival who is ahead earns an item with the next match.
local is_owed_an_item = false
-- Drawn from the seed, so every racer earns the same items in the same order.
---@type Button[]
local order = {}

---@param game Game
local function draw_order(game)
  for index, item in ipairs(ITEMS) do table.insert(order, game:random(1, index), item) end
end

---@param game Game
---@param change integer
local function add_shields(game, change)
  shields = shields + change
  game:set_counter(SHIELDS, shields > 0 and shields or nil)
end

---Puts a star on one pair that can go, for as long as the hint lasts.
---@param game Game
local function point_out_a_pair(game)
  for _, tile in ipairs(game:tiles()) do game:set_badge(tile, nil) end
  for _, cell in ipairs(hints_left > 0 and game:legal_moves()[1] or {}) do game:set_badge(cell, "star") end
end

---Shuffles a board that has no pair left, and moves the hint to where it holds.
---@param game Game
local function keep_playable(game)
  if attacks.is_frozen() then return end
  if game:count() > 0 and not game:has_move() then game:shuffle() end
  point_out_a_pair(game)
end

---An attack carries its sender's count of tiles. It hits harder the further its target is ahead, which keeps
---the field together.
---@param game Game
---@param attack Attack
---@return integer
local function force_of(game, attack)
  local lead = (attack.amount - game:count()) // 2
  return lead >= LONG_LEAD and 3 or lead > 0 and 2 or 1
end

---@type table<string, fun(game: Game)>
local FOR_YOURSELF = {
  shield = function(game)
    add_shields(game, 1)
    game:sound("star")
  end,

  bomb = function(game)
    for _ = 1, math.min(BOMBED_PAIRS, game:count() // 2) do
      local tiles = game:tiles()
      local twins = game:tiles(tiles[game:random(1, #tiles)].kind)
      for index = 1, 2 do
        game:burst(twins[index])
        game:remove(twins[index])
      end
      game:add_score(100)
    end
    game:shake()
    game:sound("explode")
  end,

  hint = function(game)
    hints_left = hints_left + HINTED_PAIRS
    game:sound("hint")
  end,
}

---Gives a level the items.
---@param level Level
return function(level)
  level.buttons = ITEMS
  level.description = { en = "Clear the board first. Combos earn items.", zh = "第一个消完就赢，连击可得道具。" }
  level.on_start = draw_order

  function level.on_match(game, match)
    combo = game:time() - last_match <= COMBO_SECONDS and combo + 1 or 1
    last_match, hints_left = game:time(), math.max(hints_left - 1, 0)
    if combo >= COMBO_FOR_AN_ITEM or is_owed_an_item then
      local item = order[items_earned % #order + 1]
      combo = is_owed_an_item and math.min(combo, COMBO_FOR_AN_ITEM - 1) or 0
      items_earned, is_owed_an_item = items_earned + 1, false
      game:add_uses(item.id, 1)
      game:float(match.from, item.name or item.id)
      game:sound("coin")
    end
    game:set_meter(COMBO, combo / COMBO_FOR_AN_ITEM, COMBO_SECONDS)
    keep_playable(game)
  end

  function level.can_press()
    if attacks.is_frozen() then return { en = "Your hands are frozen.", zh = "手被冻住了。" } end
    return true
  end

  function level.on_button(game, press)
    if attacks.by_id[press.id] then return game:attack(press.id, { amount = math.min(game:count(), 255) }) end
    -- A modifier may have buttons too.
    if FOR_YOURSELF[press.id] then FOR_YOURSELF[press.id](game) end
    keep_playable(game)
  end

  function level.on_attack(game, attack)
    if not attacks.by_id[attack.id] then return end
    if shields > 0 then
      add_shields(game, -1)
      game:callout({ en = "Blocked!", zh = "挡住了！" })
      return game:sound("star", 7)
    end
    is_owed_an_item = is_owed_an_item or attack.amount < game:count()
    attacks.by_id[attack.id](game, force_of(game, attack))
    keep_playable(game)
  end

  function level.on_second(game)
    local was_frozen = attacks.is_frozen()
    attacks.wear_off(game)
    if was_frozen then keep_playable(game) end
  end

  -- A shuffle that the player asks for costs the combo.
  function level.on_shuffle(game)
    combo = 0
    game:set_meter(COMBO, nil)
    keep_playable(game)
  end
end
