local NAMES = {}
local function picture(file, en, zh)
  local path = "art/mahjong/" .. file .. ".svg"
  NAMES[path] = { en = en, zh = zh }
  return { picture = path }
end

-- Four tiles of each kind. All flowers are one kind, and so are all seasons.
local FACES = {}
for _, suit in ipairs({ { "dot", "筒" }, { "bamboo", "条" }, { "character", "万" } }) do
  for rank = 1, 9 do FACES[#FACES + 1] = picture(suit[1] .. "_" .. rank, rank .. " of " .. suit[1] .. "s", rank .. suit[2]) end
end
for _, honour in ipairs({
  { "east", "East wind", "东风" }, { "south", "South wind", "南风" }, { "west", "West wind", "西风" }, { "north", "North wind", "北风" },
  { "red_dragon", "Red dragon", "红中" }, { "green_dragon", "Green dragon", "发财" }, { "white_dragon", "White dragon", "白板" },
}) do
  FACES[#FACES + 1] = picture(table.unpack(honour))
end
local function flower(file, chinese) return picture(file, "Flower: " .. file, "花牌" .. chinese) end
local function season(file, chinese) return picture(file, "Season: " .. file, "季节牌" .. chinese) end
FACES[35] = { flower("plum", "梅"), flower("orchid", "兰"), flower("chrysanthemum", "菊"), flower("bamboo", "竹") }
FACES[36] = { season("spring", "春"), season("summer", "夏"), season("autumn", "秋"), season("winter", "冬") }

-- `bag` has a kind for each pair. Two tiles that are free together get the same, so the deal can be cleared.
local function deal(game, bag)
  local order = game:clearing_order(2)
  if not order then return game:lose({ en = "The last tiles lie on each other.", zh = "剩下的牌叠在一起，无法消除。" }) end
  for _, pair in ipairs(order) do
    local kind = table.remove(bag, game:random(1, #bag))
    for _, cell in ipairs(pair) do game:set(cell, kind) end
  end
  game:set_counter({ en = "Tiles", zh = "剩余" }, game:count())
end

local function reshuffle(game)
  local bag = {}
  for kind = 1, #FACES do
    for _ = 1, game:count(kind) // 2 do bag[#bag + 1] = kind end
  end
  deal(game, bag)
end

---@type BoardGame
local RULES = {
  api = 3, game = "board", backdrop = "bamboo", look = "tiles", free = "side",
  description = { en = "Match the bright tiles in pairs.", zh = "成对消除相同的牌，只有亮着的牌可以选。" },
  rules = {
    en = "Pick two matching tiles that are free. A tile is free when nothing lies on it and its left or right side is open.\nAny flower matches any flower, and any season any season.\nEvery deal can be cleared. If no pair is left, you may shuffle, up to three times.",
    zh = "选两张相同的自由牌消除。上面没有牌压着，且左边或右边空着的牌是自由牌。\n梅兰菊竹可以互相配对，春夏秋冬也可以。\n每一局都有解。无牌可消时可以洗牌，最多三次。",
  },
  faces = FACES, picture_names = NAMES,
  square_colours = "#2f8f63",
  buttons = { { id = "mix", name = { en = "Shuffle", zh = "洗牌" }, icon = "shuffle", uses = 3 } },
  on_start = function(game)
    local bag = {}
    for pair = 1, math.max(2 * #FACES, game:count() // 2) do bag[pair] = (pair - 1) // 2 % #FACES + 1 end
    assert(game:count() % 2 == 0, "the layers need an even number of tiles")
    deal(game, bag)
  end,
  moves = function(game, add)
    local free, any = game:free_tiles(), false
    for _, tile in ipairs(free) do
      for _, other in ipairs(free) do
        if other ~= tile and other.kind == tile.kind then any = true; add(tile, other) end
      end
    end
    if not any and game:uses("mix") > 0 then add({ button = "mix" }) end
  end,
  play = function(game, move)
    if move.button then return reshuffle(game) end
    game:remove(move.from)
    game:remove(move.to)
    game:set_counter({ en = "Tiles", zh = "剩余" }, game:count())
    if game:count() == 0 then game:win() end
  end,
  -- Free tiles keep choices open.
  evaluate = function(game) return #game:free_tiles() - 2 * game:count() end,
}

---Makes a game of Mahjong from a name and `layers`, in which `1` is a tile.
---@param level table
---@return BoardGame
return function(level)
  for key, value in pairs(RULES) do
    if level[key] == nil then level[key] = value end
  end
  return level
end
