"""The English word lists that stand in for a parser when text is rewritten."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBJECT_PRONOUNS = _words("i you he she it we they")
POSSESSIVE_DETERMINERS = _words("my your his her its our their thy")
POSSESSIVE_PRONOUNS = _words("his hers its their theirs")
PLURAL_PRONOUNS = _words("they them their theirs themselves we us our ours ourselves")
GENDERED_PRONOUNS = _words("he him his himself she her hers herself")
REPLACEABLE_PRONOUNS = _words("he him his she her hers it its they them their theirs")
PRONOUNS = (
    SUBJECT_PRONOUNS
    | POSSESSIVE_DETERMINERS
    | PLURAL_PRONOUNS
    | GENDERED_PRONOUNS
    | _words(
        """me mine myself yours yourself yourselves itself themself oneself thou thee thine thyself
        ye ya u ur y'all 'em em 's this that these those one ones here there then who whom whose
        which what all both each either neither other others many some few"""
    )
)
# A pronoun bound by one of these stands for no one thing: "Nobody lost his way."
QUANTIFIERS = _words(
    """no nobody nothing none neither every everybody everyone everything each any anybody anyone
    anything whoever whatever"""
)
PLURAL_DETERMINERS = _words(
    """these those both many several few two three four five six seven eight nine ten eleven twelve
    twenty dozens hundreds thousands millions"""
)
DEFINITE_DETERMINERS = POSSESSIVE_DETERMINERS | _words("the this that these those")
DETERMINERS = DEFINITE_DETERMINERS | _words(
    "a an some any no every each another all both such either neither"
)
RELATIVES = _words("who whom whose which that where when")
PREPOSITIONS = _words(
    """aboard about above across after against along alongside among amongst around as astride at
    before behind below beneath beside besides between beyond by despite down during except for from
    in including inside into like near of off on onto out outside over since than through throughout
    till to toward towards under unlike until up upon via with within without"""
)
MODALS = _words("can cannot could may might must ought shall should will would ca wo")
SINGULAR_AUXILIARIES = {"are": "is", "were": "was", "have": "has", "do": "does"}
AUXILIARIES = (
    MODALS | {*SINGULAR_AUXILIARIES, *SINGULAR_AUXILIARIES.values()} | _words("am be been had did")
)
BEFORE_VERBS = MODALS | SUBJECT_PRONOUNS | _words("to do does did who which")
ADVERBS = _words(
    """abroad afterward afterwards again ago ahead almost alone aloud already also altogether always
    anymore anyway anywhere apart aside away earlier either elsewhere enough even ever everywhere
    forever forth forward here however indeed indoors instead just later maybe meanwhile much never
    not now nowhere often once only perhaps quite rather seldom so somehow sometimes somewhat
    somewhere soon still then there therefore though thus today together tomorrow tonight too twice
    upstairs downstairs very well yes yesterday yet"""
)
NOT_ADVERBS_IN_LY = _words(
    """ally anomaly apply assembly belly bully butterfly comply family fly folly imply jelly july
    lily melancholy monopoly multiply rally rely reply supply tally"""
)
CONJUNCTIONS = _words(
    "and or but nor because if unless although while whilst whether whereas how why whenever lest"
)
IRREGULAR_PASTS = _words(
    """arose ate awoke bade beat became befell began beheld bent bet bid bit blew bore bought bound
    broadcast broke brought built burnt burst came cast caught chose clung cost crept cut dealt did
    dove drank dreamt drew drove dug dwelt fed fell felt fled flew flung forbade forecast foresaw
    foretold forgave forgot forsook forwent fought found froze gave got grew ground had heard held
    hid hit hung hurt kept knelt knew laid lay leant leapt learnt led left lent let lit lost made
    meant met misheard misread misspelt misspoke mistook misunderstood offset outbid outdid outgrew
    outran outsold outspent overate overcame overdid overheard overpaid overran overrode oversaw
    overslept overspent overthrew overtook paid partook prepaid put quit ran rang read rebuilt redid
    redrew remade repaid reset resold rethought retold retook rewrote rode rose said sang sank sat
    saw sent set shone shook shot shrank shut slept slew slid slit slung smelt snuck sold sought
    spat sped spelt spent spilt split spoilt spoke sprang spread spun stank stole stood strode
    strove struck strung stuck stung swam swept swore swung taught thought threw thrust told took
    tore trod undercut underpaid understood undertook underwent underwrote undid unwound upheld
    upset wed went wept withdrew withheld withstood woke won wore wound wove wrote wrung"""
)
IRREGULAR_PLURALS = _words(
    """people children police folk cattle sheep deer fish geese mice feet teeth oxen data media
    criteria phenomena bacteria fungi alumni larvae"""
)
NOT_PLURALS_IN_MEN = _words("abdomen amen carmen omen ramen regimen specimen stamen yemen")
NAME_PARTICLES = _words(
    "al and bin bint da de del della den der di du el for ibn la le of the van von y"
)
NAME_SUFFIXES = _words("jr sr ii iii iv esq md phd co corp inc llc llp lp ltd plc")
# Common at the start of a description, where a capital says only that a sentence begins.
COMMON_MODIFIERS = _words(
    "big few good large little local many more most new old one other several small young"
)
TIME_NOUNS = _words(
    """time night morning afternoon evening day week weekend month year summer winter spring autumn
    monday tuesday wednesday thursday friday saturday sunday"""
)

# Verbs after which "her" is often an object although a noun, verb or adjective comes next.
GIVING_VERBS = _words(
    """give gives gave given giving offer offers offered hand hands handed lend lends lent owe owes
    owed wish wishes wished send sends sent bring brings brought buy buys bought teach teaches
    taught grant granted deny denied cost"""
)
CAUSING_VERBS = _words(
    """let lets letting make makes made making help helps helped helping see sees saw seen seeing
    hear hears heard hearing watch watches watched watching find finds found keep keeps kept leave
    leaves left drive drives drove set bade think thought consider considered"""
)
MOVING_VERBS = _words(
    """take takes took taken taking bring brings brought bringing drive drives drove driven driving
    walk walks walked send sends sent follow followed carry carried escort escorted welcome welcomed
    call calls called get got pay paid want wanted hold held pull pulled push pushed lead led win
    won text texted invite invited"""
)
NAMING_VERBS = _words("call calls called name names named")
BARE_VERBS_AND_ADJECTIVES = _words(
    """go come know feel think understand see hear say speak sing laugh cry smile leave stay sit
    stand wait get take make find carry keep win lose choose write read learn eat run walk dance
    play look seem want believe realize realise forget remember finish move try use tell ask give
    put pay open stop pass fall sleep work happy unhappy sad angry mad crazy nervous sick ill tired
    proud free safe warm busy alive dead guilty innocent famous beautiful attractive comfortable
    uncomfortable anxious"""
)
NEVER_AFTER_POSSESSIVE = _words(
    """asleep awake afraid alive aware ashamed something nothing anything everything someone anyone
    go come know feel think understand see hear speak sing get goodbye goodnight"""
)
# Function words and past tenses that are also nouns: "her will", "to her left".
ALSO_NOUNS = _words(
    """will might left thought rose shot cut bet bit set cast lost mine inside bid broadcast dove
    forecast ground upset wound"""
)
