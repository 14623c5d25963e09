"""English."""

from raven_gate.text.languages.language import Language

ENGLISH = Language(
    filler="""a about according across actually additionally after again against all almost along already also
        although am among an and another any approximately are around as at be because been before being
        between both but by can could currently did do does during each either especially even every for from
        further furthermore generally had has have having he hence her here hers him his how however i if in
        indeed into is it its itself just may me meanwhile might moreover much must my nearly now of often on
        once only onto or other our out over overall per really roughly s shall she should similarly simply
        since so some still such than that the their them then there therefore these they this those though
        through thus to too toward towards typically under until upon us usually very via was we were what
        when where whereas whether which while who whom whose why will with within would yet you your always
        necessarily ever""",
    determiners="a an the that this these those its their his her",
    forms={
        "do": "does did", "rise": "rose risen", "fall": "fell fallen", "grow": "grew grown growth",
        "shrink": "shrank shrunk", "say": "said", "make": "made", "take": "took taken", "give": "gave given",
        "find": "found", "win": "won", "lose": "lost", "pay": "paid", "sell": "sold", "buy": "bought",
        "hold": "held", "begin": "began begun start started starts", "build": "built", "spend": "spent",
        "lead": "led", "write": "wrote written", "see": "saw seen", "show": "shown", "know": "knew known",
        "run": "ran", "go": "went gone goes", "come": "came", "become": "became", "get": "got", "meet": "met",
        "keep": "kept", "leave": "left", "send": "sent", "choose": "chose chosen", "tell": "told",
        "die": "died dies dying death deaths", "use": "used uses using", "child": "children",
        "woman": "women", "man": "men", "age": "aged ages", "born": "birth", "think": "thought",
        "allow": "permit permits permitted", "need": "require requires required", "bring": "brought",
    },
    clause_openers="""and but while whereas although though because however which who whose when where so yet
        since unless if until whilst""",
    negations="fail_to fails_to failed_to unable_to not no never cannot neither nor none nothing nobody",
    noun_negations="no none neither nobody nothing",
    soft_negations="""quit quitting stopping without lack lacks lacked lacking fail fails failed failing
        failure unable unlikely hardly scarcely barely rarely seldom few little absence absent deny denies
        denied refuse refuses refused reject rejected prevent prevents prevented avoid avoids avoided avoiding
        prohibit prohibits prohibited forbid forbids forbidden ban bans banned barred exclude excludes
        excluded except exempt impossible insufficient inadequate instead rather non zero unchanged unclear
        unknown stop stopped ceased free myth false difficult illegal unlawful declined ruled dropped removed
        optional unaffected unrelated nonsignificant denying dispute disputes disputed refute refutes refuted
        misconception untrue""",
    false_negations="""not_only not_necessarily not_always not_all not_every not_just not_merely not_simply
        not_least no_doubt whether_or_not no_matter not_until no_more_than no_less_than no_fewer_than
        not_more_than not_less_than no_later_than not_later_than if_not no_greater_than not_limited
        not_to_mention nothing_but none_other not_surprisingly not_exceed not_exceeding not_be_limited""",
    reporting="""evidence sign signs proof indication suggestion reason true show shows shown showed find
        found prove proves proven suggest suggests mean means believe think thought expect expected""",
    denying="""deny_that denies_that denied_that denying_that dispute_that disputes_that disputed_that
        refute_that refutes_that refuted_that myth_that misconception_that false_that untrue_that""",
    doubts="""no not never nor neither none nothing nobody cannot t without hardly little lack* fail* whether
        if unless may might could would perhaps possibl* suppos* assum* hypothes* hope* doubt* question*
        disput* deny denies denied denial refut* rebut* disprov* debunk* contradict* contrary reject* defer*
        withdr* retract* dropped aside draft claim idea notion belief myth rumor* rumour* false* wrong*
        mistaken* incorrect* misleading overstat* exaggerat* untrue unclear uncertain unknown unlikely unable
        unproven unfounded unsupported unverified unconfirmed unsubstantiated""",
    emphasis="""no_doubt no_question little_doubt little_question without_doubt without_question
        without_a_doubt without_a_question without_any_doubt without_any_question beyond_doubt beyond_question
        beyond_any_doubt beyond_any_question no_less no_wonder no_surprise not_only not_surprisingly
        not_least""",
    further_facts="and with without at so because while",
    pointing_back="""it this that such we i our claim* evidence proof prov* basis support* sourc* data
        confirm* verif* substantiat* unconfirm* unverif* unsubstantiat*""",
    auxiliaries="""am is are was were has have had do does did can could may might must shall should will
        would""",
    quantifiers="some most many several others",
    exclusive="only solely exclusively",
    obligations="must need needs should",
    time_limits="before until",
    conditions="if unless without",
    negating_prefixes="un in im ir il non dis",
    suppositions="if whether unless suppose assuming",
    remainders="remaining rest other next previous",
    narrowing="who which whose when where",
    departures="""expect expects expected forecast forecasts projected predict predicts estimate would could
        might will should target aim plan assume recommend propose total together combined altogether average
        equivalent implies we our previously""",
    speech="""say says said state states stated write writes wrote admit admits admitted add adds added tell
        tells told claim claims claimed conclude concludes concluded warn warns warned note notes noted argue
        argues argued declare declares declared concede concedes conceded insist insists insisted confirm
        confirms confirmed reports reported announce announces announced found finds explains explained
        acknowledges acknowledged confessed saying stating that""",
    titling="titled entitled headlined",
    opposites={
        "+change": """rise rises rose risen rising increase increases increased increasing grow grows grew
            grown growing climb climbs climbed gain gains gained jump jumps jumped surge surged soar soared
            raise raises raised raising boost boosts boosted expand expands expanded doubled elevated""",
        "-change": """fall falls fell fallen falling decrease decreases decreased decreasing shrink shrinks
            shrank shrunk shrinking decline declines declined declining drop drops dropped plunge plunged
            slump slumped reduce reduces reduced reducing cut cuts lowers lowered lowering halved contracted
            diminished slid""",
        "+trend": "growth expansion rise increase gain",
        "-trend": "reduction contraction fall decrease decline drop",
        "+level": "higher more greater", "-level": "lower less fewer",
        "+degree": "high", "-degree": "low",
        "+way": "up", "-way": "down",
        "+extreme": "highest maximum largest biggest most greatest longest",
        "-extreme": "lowest minimum smallest least fewest shortest",
        "+size": "larger bigger large wider widened", "-size": "smaller small narrower narrowed",
        "+length": "longer lengthened", "-length": "shorter shortened",
        "+speed": "faster quicker accelerated fastest", "-speed": "slower slowed slowest",
        "+time": "later", "-time": "earlier",
        "+order": "after", "-order": "before",
        "+height": "above", "-height": "below",
        "+quality": "better best improve improves improved improvement outperformed outperforms",
        "-quality": "worse worst worsen worsens worsened deteriorated underperformed underperforms",
        "+strength": "stronger strong strengthened strengthens", "-strength": "weaker weak weakened weakens",
        "+result": "won wins win victory", "-result": "lost loses lose",
        "+success": "succeeded succeeds passed success", "-success": "failed fails failure",
        "+consent": "approved approves accepted accepts allowed allows permitted permits upheld granted",
        "-consent": """rejected rejects denied denies banned bans prohibited prohibits forbids overturned
            refused""",
        "+stance": "supports supported backed", "-stance": "opposes opposed",
        "+balance": "profit profits surplus", "-balance": "loss losses deficit",
        "+sign": "positive positively", "-sign": "negative negatively",
        "+share": "majority", "-share": "minority",
        "+trade": "exports exported", "-trade": "imports imported",
        "+inclusion": "includes included including", "-inclusion": "excludes excluded excluding",
        "+switch": "enabled enables", "-switch": "disabled disables",
        "+presence": "added adds", "-presence": "removed removes",
        "+grade": "upgraded", "-grade": "downgraded",
        "+opening": "opened", "-opening": "closed",
        "+price": "costlier dearer", "-price": "cheaper",
        "+frequency": "common frequent frequently", "-frequency": "rare uncommon rarely",
        "+age": "older oldest", "-age": "younger youngest",
        "+heat": "warmer hotter warmest hottest", "-heat": "cooler colder coolest coldest",
        "+latitude": "north northern", "-latitude": "south southern",
        "+longitude": "east eastern", "-longitude": "west western",
        "+verdict": "convicted", "-verdict": "acquitted",
    },
    comparing="than before after above below",
    bounds_before={
        "over": """over more_than above at_least greater_than exceeding exceeded exceeds exceed in_excess_of
            upwards_of no_less_than no_fewer_than not_less_than minimum_of higher_than longer_than older_than
            topped surpassed > ≥ >=""",
        "under": """under less_than fewer_than below at_most up_to no_more_than not_more_than within
            not_exceed not_exceeding maximum_of lower_than shorter_than younger_than no_greater_than
            as_much_as as_many_as < ≤ <=""",
        "about": """about around approximately approx. roughly some circa c. ca. an_estimated close_to near ~
            ≈""",
        "nearly": "nearly almost just_under just_below",
    },
    bounds_after={
        "over": "or_more or_higher or_above or_greater or_older or_later or_longer and_over and_above +",
        "under": "or_less or_fewer or_lower or_below or_younger or_earlier and_under at_most",
        "about": "or_so",
    },
    relations={
        "by": "by", "to": "to until till through", "from": "from since", "before": "before prior_to",
        "after": "after",
        "against": "than versus vs vs. against compared_with compared_to relative_to than_in",
    },
    units={
        "%": "percent per_cent pct wt%", "pp": "percentage_point percentage_points points pts ppt",
        "bp": "basis_point basis_points bps", "times": "times fold x", "mg": "milligram milligrams",
        "µg": "microgram micrograms mcg ug μg", "g": "gram grams", "kg": "kilogram kilograms kilo kilos",
        "t": "tonne tonnes ton tons metric_ton metric_tons", "short ton": "ton tons",
        "lb": "pound pounds lbs", "oz": "ounce ounces", "nm": "nanometre nanometres nanometer nanometers",
        "µm": "micron microns micrometres micrometers μm",
        "mm": "millimetre millimetres millimeter millimeters", "m": "metre metres meter meters",
        "cm": "centimetre centimetres centimeter centimeters",
        "km": "kilometre kilometres kilometer kilometers", "inch": "inches", "ft": "foot feet",
        "yd": "yard yards", "mi": "mile miles", "m²": "square_metres square_meters sq_m m2",
        "km²": "square_kilometres square_kilometers sq_km km2", "ft²": "square_feet square_foot sq_ft",
        "mi²": "square_miles sq_mi", "ha": "hectare hectares", "acre": "acres",
        "mL": "ml millilitres milliliters", "L": "l litre litres liter liters",
        "m³": "cubic_metres cubic_meters m3", "gal": "gallon gallons", "ns": "nanosecond nanoseconds",
        "µs": "microsecond microseconds μs", "ms": "millisecond milliseconds", "s": "second seconds sec secs",
        "min": "minute minutes mins", "h": "hour hours hr hrs", "day": "days", "week": "weeks",
        "month": "months", "year": "years yr yrs annum", "decade": "decades", "century": "centuries",
        "km/h": "kph kmh kilometres_per_hour kilometers_per_hour", "mph": "miles_per_hour miles_an_hour",
        "°C": "℃ °_C ºC degrees_celsius degrees_c celsius degrees degree °",
        "°F": "℉ °_F ºF degrees_fahrenheit degrees_f fahrenheit degrees degree °", "B": "byte bytes",
        "bit": "bits", "kB": "KB kilobyte kilobytes", "MB": "megabyte megabytes", "GB": "gigabyte gigabytes",
        "TB": "terabyte terabytes", "PB": "petabyte petabytes", "W": "watt watts", "kW": "kilowatt kilowatts",
        "MW": "megawatt megawatts", "GW": "gigawatt gigawatts", "kWh": "kilowatt-hours kilowatt_hours",
        "MWh": "megawatt-hours megawatt_hours", "GWh": "gigawatt-hours gigawatt_hours",
        "TWh": "terawatt-hours terawatt_hours", "USD": "$ US$ dollar dollars us_dollars",
        "CAD": "$ C$ CA$ dollar dollars canadian_dollars",
        "AUD": "$ A$ AU$ dollar dollars australian_dollars", "HKD": "$ HK$ dollars hong_kong_dollars",
        "SGD": "$ S$ dollars singapore_dollars", "NZD": "$ NZ$ dollars", "TWD": "$ NT$",
        "EUR": "€ euro euros", "GBP": "£ pound pounds pounds_sterling", "JPY": "¥ ￥ yen",
        "CNY": "¥ ￥ RMB yuan renminbi", "INR": "₹ Rs Rs. rupee rupees", "CHF": "francs swiss_francs",
        "KRW": "₩", "RUB": "₽ roubles rubles", "BRL": "R$ reais", "AED": "dirhams", "MXN": "$ pesos",
        "US cent": "cent cents ¢", "euro cent": "cent cents euro_cents", "penny": "pence p",
    },
    per="per a an each every /",
    rates={"h": "hourly", "day": "daily", "week": "weekly", "month": "monthly", "year": "yearly annually"},
    months={
        "1": "January Jan", "2": "February Feb", "3": "March Mar", "4": "April Apr", "5": "May",
        "6": "June Jun", "7": "July Jul", "8": "August Aug", "9": "September Sept Sep", "10": "October Oct",
        "11": "November Nov", "12": "December Dec",
    },
    datelines="published posted updated by",
    places={
        "US": "US USA U.S. United_States America American Americans",
        "UK": "UK U.K. United_Kingdom Britain British England English",
        "EU": "EU European_Union Europe European Brussels", "CN": "China Chinese PRC", "JP": "Japan Japanese",
        "DE": "Germany German", "FR": "France French", "NL": "Netherlands Dutch Holland",
        "ES": "Spain Spanish", "IT": "Italy Italian", "CH": "Switzerland Swiss", "SE": "Sweden Swedish",
        "DK": "Denmark Danish", "NO": "Norway Norwegian", "FI": "Finland Finnish", "PL": "Poland Polish",
        "IE": "Ireland Irish", "GR": "Greece Greek", "TR": "Turkey Türkiye Turkish", "RU": "Russia Russian",
        "IN": "India Indian", "KR": "Korea Korean", "CA": "Canada Canadian", "MX": "Mexico Mexican",
        "BR": "Brazil Brazilian", "AU": "Australia Australian", "Africa": "Africa African",
        "Asia": "Asia Asian",
    },
    own_parts="""table tables figure figures fig figs section sections chapter page pages p pp appendix note
        footnote passage ref reference""",
    seldom_figures="zero one first",
    kinds_of_name="""university college school academy institute institution faculty department ministry
        office bureau agency authority commission committee council board association society federation union
        league club centre center hospital museum library church diocese court act law award awards prize
        medal championship championships cup games festival tournament bachelor master doctor degree county
        city district province state states national international federal royal government""",
    not_names="""ii iii iv prince princess king queen duke captain general governor mayor mr mrs ms dr prof
        professor president sir dame lord minister senator judge justice chief ceo inc ltd corp co plc llc
        company group jr st saint source i monday tuesday wednesday thursday friday saturday sunday""",
)  # fmt: skip
MONTH_NAMES = [names.split()[0] for names in ENGLISH.months.values()]
