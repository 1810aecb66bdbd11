package text

import (
	"slices"
	"strings"
	"sync"
)

// synonyms are everyday English words that may stand for each other.
const synonyms = `mother mom mum mommy mama,father dad daddy papa,grandmother grandma granny nana,grandfather grandpa granddad,child kid,
	husband hubby spouse,wife spouse,friend buddy pal,colleague coworker teammate,boss manager supervisor,baby infant newborn,
	job work career profession occupation,company firm employer,business startup venture,salary wage income pay earn,
	buy purchase,cost price,cheap affordable inexpensive,shop store,car vehicle,bike bicycle cycling,phone smartphone mobile,computer laptop pc,
	home house apartment,live reside,move relocate,trip travel journey vacation holiday,visit trip,abroad overseas,
	movie film,photo picture pic photograph,tv television,song track tune,book novel,author writer,concert gig,
	doctor physician gp,medicine medication drug pill,sick ill illness,injury hurt injure,exercise workout,die death died,
	university college uni,class course lesson,teacher tutor instructor professor,exam test,study learn,
	dog puppy pup,cat kitten kitty,marry wedding marriage,gift present,party celebration celebrate,contest competition tournament championship,award prize trophy,
	start begin,finish complete,stop quit,fix repair,make create,choose pick decide,plan intend,goal aim dream,
	favorite favourite fave,enjoy love,hate dislike,afraid scared fear,worry anxious concern nervous,happy glad,sad upset,angry mad,tired exhausted,
	problem issue trouble,hard difficult tough,challenge struggle setback obstacle,error bug mistake,advice advise tip suggest recommend,help support assist,
	inspire motivate,relax unwind destress,meeting appointment,deadline due,big large huge,small little tiny,fast quick,
	color colour,center centre,theater theatre,neighbor neighbour,organize organise,program programme,gray grey,soccer football`

// kinds lists, after each colon, examples of what stands before it. People ask by the kind, and tell by the example.
const kinds = `pet animal: dog puppy cat kitten rabbit hamster parrot bird fish turtle snake lizard horse,
	family relative: mother mom mum father dad parent sister brother son daughter grandma grandmother grandpa grandfather aunt uncle cousin niece nephew wife husband,
	child kid: son daughter baby toddler,parent: mother mom mum father dad,sibling: sister brother,partner relationship: wife husband girlfriend boyfriend married single dating engaged,
	sport exercise workout: football soccer basketball baseball tennis golf hockey volleyball rugby cricket swimming running jogging cycling skiing surfing climbing boxing yoga pilates gym weights marathon,
	hobby pastime activity: painting drawing reading writing cooking baking gardening hiking camping fishing photography knitting sewing pottery dancing singing gaming chess swimming running cycling climbing yoga,
	outdoor: hiking camping fishing climbing kayaking surfing skiing picnic trail beach park,
	instrument: guitar piano violin drums flute cello saxophone trumpet clarinet bass ukulele keyboard,
	music genre: rock pop jazz classical rap blues metal folk band song album,art artwork: painting drawing sketch sculpture pottery portrait,
	book: read,movie film: watch,game: play,
	food dish meal recipe cuisine: pizza pasta salad soup chicken beef steak fish sushi rice curry burger sandwich taco noodles bread cake eat cook,
	dessert: cake cookie pie chocolate pudding brownie tart,drink beverage: tea coffee beer wine juice soda water cocktail,
	fruit: apple banana orange grape berry strawberry mango peach pear,vegetable: carrot potato tomato broccoli spinach onion pepper,
	diet: vegan vegetarian keto gluten halal kosher,allergy: allergic,
	health illness disease medical: asthma diabetes cancer flu migraine arthritis allergy injury surgery pain doctor hospital,
	color colour: red orange yellow green blue purple pink brown black white grey gray,
	clothes clothing: shirt dress jacket coat jeans shoes hat sweater hoodie,vehicle transport: car truck van motorcycle bike bus train,
	job profession occupation career: engineer teacher nurse doctor lawyer developer designer manager accountant writer artist chef,
	education: school college university degree graduate,event: party wedding festival concert conference parade workshop fair,
	language: english spanish french german italian portuguese russian chinese mandarin japanese korean arabic hindi python javascript java rust,
	country: america usa canada mexico brazil argentina uk england scotland ireland france germany italy spain portugal netherlands sweden norway switzerland greece poland russia egypt kenya nigeria india china japan korea thailand vietnam indonesia australia,
	city: london paris berlin rome madrid barcelona lisbon amsterdam vienna istanbul dubai tokyo beijing shanghai seoul delhi mumbai bangkok singapore sydney toronto vancouver york chicago boston seattle francisco angeles miami,
	season: spring summer autumn winter,age: old born birthday`

var related = sync.OnceValue(func() map[string][]string {
	stemsOf := func(words string) (stems []string) {
		for word := range Words(words) {
			stems = append(stems, Kin(word.Stem)...)
		}
		return stems
	}
	byStem := map[string][]string{}
	for group := range strings.SplitSeq(synonyms+","+kinds, ",") {
		asked, told, isKind := strings.Cut(group, ":")
		if !isKind {
			told = asked
		}
		for _, stem := range stemsOf(asked) {
			byStem[stem] = append(byStem[stem], stemsOf(told)...)
		}
	}
	for stem, others := range byStem {
		slices.Sort(others)
		byStem[stem] = slices.DeleteFunc(slices.Compact(others), func(other string) bool { return slices.Contains(Kin(stem), other) })
	}
	return byStem
})

// Related returns, in order, the stems of a word's synonyms and of examples of it: for "pet", those of "dog" and "cat".
func Related(stem string) []string { return related()[stem] }
