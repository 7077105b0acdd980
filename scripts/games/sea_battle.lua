-- Every cell holds a tile that only its owner sees until it is shot at. SHOAL is the water round a ship.
local SEA, SHOAL, SHIP, MISS, HIT, SUNK = 1, 2, 3, 4, 5, 6
local FLEET = { 5, 4, 3, 3, 2 }
local WAYS = { across = { 0, 1 }, down = { 1, 0 } }
local PARTS = { across = { "left", "across", "right" }, down = { "top", "down", "bottom" } }
local function art(name) return { picture = "art/sea_battle/" .. name .. ".svg" } end

-- The length of the ship that is to be placed, or nil once the shooting has begun.
local function next_ship(game) return FLEET[game.vars.placed[game:player()] + 1] end

local function berths(game)
  local list, length = {}, next_ship(game)
  for _, bow in ipairs(game:tiles(SEA)) do
    for _, choice in ipairs(game:owner(bow) == game:player() and { "across", "down" } or {}) do
      local cell, fits = bow, 0
      while cell and fits < length and game:get(cell) == SEA do cell, fits = game:step(cell, WAYS[choice]), fits + 1 end
      if fits == length then list[#list + 1] = { to = bow, choice = choice } end
    end
  end
  return list
end

local function launch(game, move)
  local cell, length = move.to, next_ship(game)
  for i = 1, length do
    for _, near in ipairs(game:around(cell)) do if game:get(near) == SEA then game:set_kind(near, SHOAL) end end
    game:set_kind(cell, SHIP)
    game:set_face(cell, art("ship_" .. PARTS[move.choice][i == 1 and 1 or i < length and 2 or 3]))
    cell = game:step(cell, WAYS[move.choice])
  end
  game.vars.placed[game:player()] = game.vars.placed[game:player()] + 1
end

local function reveal(game, cell, kind)
  game:set_kind(cell, kind)
  game:show_to(cell, "all")
end

local function shoot(game, target)
  if game:get(target) ~= SHIP then return reveal(game, target, MISS) end
  reveal(game, target, HIT)
  game:burst(target)
  game:again()
  local hits = game:group(target)
  for _, hit in ipairs(hits) do
    for _, near in ipairs(game:neighbours(hit)) do if near.kind == SHIP then return end end
  end
  for _, hit in ipairs(hits) do
    reveal(game, hit, SUNK)
    for _, near in ipairs(game:around(hit)) do if game:get(near) == SHOAL then reveal(game, near, MISS) end end
  end
  game:callout({ en = "Sunk!", zh = "击沉！" })
  game:sound("explode")
  game:add_score(1)
end

local function targets(game)
  local list = {}
  for _, tile in ipairs(game:tiles()) do
    if not game:sees(game:player(), tile) then list[#list + 1] = { to = tile } end
  end
  return list
end

local function set_goal(game, length)
  game:set_goal(length and { en = "Place a ship of " .. length .. " squares.", zh = "放一艘长 " .. length .. " 格的船。" }
    or { en = "Fire at the other sea.", zh = "向对方的海域开炮。" })
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "shore", players = 2, rows = 10, cols = 10, boards = "each", target_score = #FLEET,
  name = { en = "Sea Battle", zh = "海战棋" },
  description = { en = "Hide your fleet, and sink the other one first.", zh = "藏好自己的舰队，抢先击沉对方的。" },
  rules = {
    en = "Each player hides five ships, of 5, 4, 3, 3 and 2 squares. Pick the square of a ship's left or top end, and then its direction. Random places the rest for you. Ships may not touch, even at a corner.\nThen take turns to fire at a square of the other sea. A hit lets you fire again.\nA ship sinks once all its squares are hit. The first to sink all five wins.",
    zh = "双方各藏五艘船，长度为 5、4、3、3、2 格。先点船的左端或上端，再选方向；点“随机”可自动摆好其余的船。船与船不能相邻，斜角也不行。\n然后轮流向对方海域的一格开炮，命中可以再开一炮。\n一艘船的每一格都被击中就会沉没。先击沉全部五艘的一方获胜。",
  },
  faces = { art("sea"), art("sea"), art("ship"), art("miss"), art("hit"), art("sunk") },
  kind_names = {
    { en = "Sea", zh = "海面" }, { en = "Sea", zh = "海面" }, { en = "Ship", zh = "船" }, { en = "Miss", zh = "未命中" },
    { en = "Hit", zh = "命中" }, { en = "Sunk", zh = "击沉" },
  },
  back_picture = "art/sea_battle/sea.svg", square_colours = "#8fd0f0",
  preview = { "1 1 4 1 1", "6 6 6 1 4", "1 1 1 1 1", "4 1 5 1 3", "1 1 1 4 1" },
  sides = { { name = { en = "Red", zh = "红方" }, colour = "#e5484d" }, { name = { en = "Blue", zh = "蓝方" }, colour = "#3b82e6" } },
  choices = { { id = "across", name = { en = "Across", zh = "横放" }, face = "→" }, { id = "down", name = { en = "Down", zh = "竖放" }, face = "↓" } },
  buttons = { { id = "scatter", name = { en = "Random", zh = "随机" } } },
  on_start = function(game)
    game.vars.placed = { 0, 0 }
    for _, cell in ipairs(game:cells()) do
      game:set(cell, SEA)
      game:show_to(cell, game:owner(cell))
    end
    set_goal(game, FLEET[1])
  end,
  moves = function(game)
    if not next_ship(game) then return targets(game) end
    local list = berths(game)
    list[#list + 1] = { button = "scatter" }
    return list
  end,
  play = function(game, move)
    if not next_ship(game) then return shoot(game, move.to) end
    if move.choice then launch(game, move) end
    while move.button and next_ship(game) do
      local list = berths(game)
      launch(game, list[game:random(1, #list)])
    end
    if next_ship(game) then game:again() end
    set_goal(game, next_ship(game) or game:player() == 1 and FLEET[1] or nil)
  end,
  on_win = function(game) for _, tile in ipairs(game:tiles()) do game:show_to(tile, "all") end end,
  -- The computer sees made-up kinds in place of the unseen ones, so a ship among those is a random shot.
  suggest = function(game)
    if next_ship(game) then return { button = "scatter" } end
    local best, most = nil, -1
    for _, shot in ipairs(targets(game)) do
      local worth = (shot.to.row + shot.to.col) % 2 * 2 + (shot.to.kind == SHIP and 1 or 0)
      for _, way in ipairs(game:directions()) do
        local near = game:step(shot.to, way)
        if near and game:sees(game:player(), near) and game:get(near) == HIT then
          local far = game:step(near, way)
          worth = worth + (far and game:sees(game:player(), far) and game:get(far) == HIT and 100 or 10)
        end
      end
      if worth > most then best, most = shot, worth end
    end
    return best
  end,
}
