package text

import "strings"

// stopwords carry a question's grammar and not its subject. Apostrophes split words, hence "t" and "ve".
var stopwords = setOf(`a about above after again against all also am an and any anything are aren as at be because been before being below
	between both but by can could couldn d did didn do does doesn doing don done down during each else ever few for from further had hadn has hasn
	have haven having he her here hers herself him himself his how i if in into is isn it its itself just kind kinds ll m many me might more most
	much must my myself no nor not now of off on once only onto or other our ours ourselves out over own please re s same shall she should shouldn
	so some something such t than that the their theirs them themselves then there these they this those through to too type types under until up
	upon us ve very was wasn we were weren what when where whether which while who whom whose why will with would wouldn you your yours yourself`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IsStopword reports whether a folded word says nothing of what an English question is about.
func IsStopword(folded string) bool { return stopwords[folded] }

// irregular groups the forms of English words that a stemmer cannot bring together.
const irregular = `become became,begin began begun,bite bitten,blow blew blown,break broke broken,bring brought,build built,buy bought,
	catch caught,choose chose chosen,come came,deal dealt,dig dug,draw drew drawn,drink drank drunk,drive drove driven,eat ate eaten,
	fall fell fallen,feed fed,feel felt,fight fought,find found,fly flew flown,forget forgot forgotten,freeze froze frozen,get got gotten,
	give gave given,go goes went gone,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,know knew known,lead led,
	learn learnt,leave left,lend lent,lose lost,make made,mean meant,meet met,pay paid,ride rode ridden,ring rang rung,run ran,say said,
	see saw seen,seek sought,sell sold,send sent,shake shook shaken,shoot shot,show shown,sing sang sung,sit sat,sleep slept,
	speak spoke spoken,spend spent,stand stood,steal stole stolen,stick stuck,swim swam swum,take took taken,teach taught,tell told,
	think thought,throw threw thrown,understand understood,wake woke woken,wear wore worn,win won,write wrote written,
	child children,foot feet,knife knives,man men,mouse mice,person people,tooth teeth,wife wives,woman women`

var kin = func() map[string][]string {
	groups := map[string][]string{}
	for group := range strings.SplitSeq(irregular, ",") {
		var stems []string
		for word := range Words(group) {
			stems = append(stems, word.Stem)
		}
		for _, stem := range stems {
			groups[stem] = stems
		}
	}
	return groups
}()

// Kin returns the stems of all of a word's forms: for "went", those of "go" and "gone" too.
func Kin(stem string) []string {
	if stems, ok := kin[stem]; ok {
		return stems
	}
	return []string{stem}
}
