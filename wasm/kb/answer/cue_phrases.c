#include "kb/answer/cue_phrases.h"

const char filler_words[] = "a|an|the|just|also|actually|already|really|simply|basically|been|very|"
                            "indeed|currently|definitely|finally|recently|both|ok|okay|so|well|"
                            "hi|hello|hey|hmm|ah|oh";

const char negation_words[] = "not|no|never|isnt|wasnt|hasnt|havent|doesnt|dont|didnt|cant|cannot|"
                              "couldnt|wont|without|any|none|neither|until|nothing|need|needs";

const char personal_words[] = "i|im|ive|id|ill|me|my|personally";

const char wish_words[] =
    "whether|hope|hoping|wish|appreciate|appreciated|interested|anyone|anybody|wonder|wondering";

// clang-format off
const CuePhrases cue_phrases[] = {
    {HAS(FIXED),
     "fixed|resolved|solved|addressed|corrected|patched|implemented by|in|with|via|through|upstream|since,"
     "fixed|resolved|solved|addressed this|it|that by|in|with|via,"
     "fixed|resolved as of|part,fixed|resolved on master|main|trunk|latest|develop,"
     "fixed|fix|fixes|closes|resolves|resolved TICKET|PULL|COMMIT,"
     "closed|closing|done|completed|removed|added by|via|in TICKET|PULL|COMMIT,"
     "TICKET|PULL fixes|fixed|resolves|resolved|addresses|implements,TICKET|PULL should|will fix|close,"
     "no longer reproduce|reproducible on|in|with VERSION|master|main|latest,"
     "no longer reproduce this|it on|in|with VERSION|master|main|latest,"
     "^ no longer,no longer happens|occurs|crashes|fails|errors|hangs|reproduces|issue|problem,"
     "works|compiles|builds|passes since VERSION,works|work|compiles|compile|builds fine since|now|today,"
     "not issue|problem anymore,"
     "works|working|gone on|in master|main|trunk|latest|nightly,"
     "fix in|here|:,fix is|was to|in|here|:|CODE,should|will fix|resolve|address|solve this|it|that|issue|problem,"
     "fixes|resolves|solves|addresses this|it|that|issue|problem|bug,"
     "pushed|committed|made|landed|applied|deployed|released|published fix|patch|hotfix,hotfix"},
    {HAS(RELEASED),
     "released|shipped|landed|available|included|published|out|supported|added in|as|with|on|since "
     "VERSION|version|release|latest|next|master|main,released|published|try VERSION,"
     "next|upcoming release|version|patch,VERSION is|has|was out|released|published"},
    {HAS(MERGED),
     "merged|committed|backported|cherrypicked|landed|pushed,fix is|was,should be fixed|resolved,"
     "is|was|has|got|seems|appears|looks|now|probably|likely fixed|resolved,seems|appears to be fixed"},
    {HAS(CHANGE),
     "PULL,pr|mr TICKET|NUMBER,pull|merge request TICKET|NUMBER,"
     "test|testing|try|trying|pull|merged|merging|opened|submitted TICKET,TICKET is|was|has|got merged|landed,"
     "commit|changeset|revision|in|by|via COMMIT"},
    {HAS(CAUSE),
     "caused|triggered|introduced|broken by,bisect|bisected|bisecting,root cause,cause is|was|of,culprit,turns|turned out,"
     "problem|issue|bug|reason|mistake|trouble is|was that|because|in|with|due|caused|how|when|we|you|my|your|our,"
     "problem|reason|mistake is|was|here|lies|:,reason why|for|this|it|that,"
     "is|was|its|thats|happens|happening|occurs|occurring|fails|failing|failed|probably|likely because,"
     "is|was|its|thats|happens|happening|occurs|fails|probably|likely due to,"
     "comes|come|coming|stems|results|fallout from,is result|consequence of,introduced|regressed|broke in,originally added,regression from|introduced,"
     "found|figured|tracked problem|cause|mistake|out|it|reason,whats happening|going,what happens is|here,"
     "is|was causing this|it|issue|problem|crash|error,offending|typo,at fault,causes this|it|issue|problem|crash|error,race condition,side effect,"
     "my|our mistake|fault,stem|stems from,down to,conflict|conflicts|conflicting|incompatible between|with,"
     "you|youre are|were missing|using|passing|calling|trying,youre missing|using|passing|calling|trying,"
     "you|i|we forgot,is|its|was|like bug|issue|problem|regression in|with"},
    {HAS(CAUSE) | HAS(REASON),
     "root cause is|was|:|turned,^ cause|culprit is|was,^ problem|issue|bug was,^ problem|issue|bug is that,"
     "^ this|it is|was caused|because|due"},
    {HAS(REASON),
     "because,due to,^ since,instead,rather than|that,therefore|hence|thus|otherwise|causes|causing|requires|assumes|expects,"
     "closing|close|closed since,closing|close this|it since,"
     "means that,which|that|this means,thats|is why,as result,leads|leading to,by default,only when|if,"
     "results|resulting in"},
    {HAS(WORKAROUND),
     "workaround|workarounds|workarounded|mitigation|mitigate|mitigated|stopgap,"
     "work|worked|working|works|get|got|way around,temporary|temp|quick|interim fix|solution|hack,"
     "in meantime,avoid|bypass|circumvent|overcome this|it|issue|problem|error|crash,avoided by,"
     "removes|prevents|avoids|eliminates|silences|alleviates error|crash|crashing|issue|problem|warning,"
     "will remove|prevent|eliminate|silence error|crash|issue|problem|warning"},
    {HAS(SOLUTION),
     "solution|solved,to fix|resolve|solve this|it|that|issue|problem|error,"
     "fixed|resolved|cured it|this|that|issue|problem|error|my,"
     "can|could fix|solve|resolve,did|does|do trick,worked for me|us,worked|helped $,that|this|which worked|helped,"
     "goes|went|go away,problem|issue|error disappears|disappeared|gone,"
     "got|get|make|makes|made it work|working,ended up,"
     "following|attached patch|diff,this patch|diff,heres patch|diff|fix,here is patch|diff|fix"},
    {HAS(WORKS),
     "works|worked|work|working if|when|after|once|by|again|without,"
     "works|worked|work|working fine|correctly|properly|perfectly|perfect|great|nice|nicely if|when|after|once|with|without,"
     "and|then|now it|everything works|worked,it works|worked $,everything is if|when|after|once|with,i|we had to,it|this will|should work,only works,works with,"
     "if i|you|we removed|changed|used|added|commented|disabled|remove|change|use|set|add|comment|disable|move|delete|replace|switch"},
    {HAS(ADVICE),
     "you|youll|youd|they|users need|must|should|want|can|could,you|youll|youd|they have to,"
     "you will|may|might|would|probably need|have|want,you cant|cannot|shouldnt,"
     "make|be sure,you tried|try,can|could you try,consider using,i|we|id recommend|suggest,"
     "correct|right|proper|best|only|supported way,"
     "try using|setting|adding|removing|running|changing|disabling|deleting|clearing|passing|to|CODE,"
     "^|please|or|then|: use|set|add|remove|pass|change|replace|disable|enable|delete|install|try|"
     "switch|wrap|put|call|configure|pin|move|restart|clear|specify|reinstall|rename|increase"},
    {HAS(UPGRADE),
     "upgrading|downgrade|downgrading|downgraded|reverting|reverted|revert|reinstalling|pinning,"
     "upgrade|update|updating|upgraded|switching|switched|bump|bumped to|your,"
     "^|please|try upgrade|update|updating,roll|rolled|rolling back,latest|newer version|release"},
    {HAS(NO_BUG),
     "is|its|thats|are|was expected|intended|intentional|deliberate|normal|documented,by design,"
     "on purpose,working|works|behaves as intended|designed|documented,"
     "intended|normal|correct|standard|default behavior|behaviour,"
     "not|isnt bug|supported|possible|allowed|our|valid|implemented|compatible|maintained,"
     "not|isnt issue|problem with|in|of,nothing we can,out of scope,out of our,"
     "dont|doesnt|not|cannot|cant|wont|only support|supports,no longer supported|support|maintained,"
     "unsupported|deprecated|limitation|upstream|thirdparty,third party,"
     "doesnt|not provide|implement|allow,not meant|designed|intended to|for,"
     "dont|not plan|intend|planning to,no plans,"
     "only available|supported|valid,known issue|bug,is|thats how,no way to|for,"
     "was|were|has|have removed|renamed|replaced|dropped|moved,breaking change,"
     "report|raise|file this|it to|with|upstream,false positive|positives,harmless|benign|obsolete,"
     "be|safely ignored|ignore,not|isnt worth|needed|necessary|required|planned,wont fix|implement|support,"
     "no longer relevant|needed|applies|applicable|exists|used"},
    {HAS(EDIT),
     "^|i|we|ive|weve|have added|removed|changed|updated|moved|replaced|fixed|made|switched|"
     "disabled|corrected|modified|renamed|refactored|increased,^ fix|fixes|adds|removes|dont,"
     "we|is|are|will|it|they now,now uses|returns|checks|handles|throws|supports,"
     "^|by|then removing|adding|changing|setting|disabling|deleting|replacing|moving|clearing|using"},
    {HAS(PROPOSAL), 
     "needs|need|has|have to be,must be,would|wouldnt|itd|wed|theoretically,better solution|fix,"
     "we should|need|must|could|can|might,^ lets|should|need,better to,propose,imo|imho,id|would rather|prefer|like,"
     "would be ideal|better|easier|cleaner,could|would be fixed|solved|resolved|addressed by|with|in,"
     "could|would be easily fixed|solved,would|might fix|solve|resolve this|it|that"},
    {HAS(DUPLICATE),
     "moved to TICKET|LINK,duplicate|dupe|dup|duplicates|duplicated of|to|with TICKET|LINK|:,duplicate|duplicates|dupe TICKET|LINK,"
     "like|likely|probably|known TICKET,known issue|bug TICKET|LINK,same as TICKET|LINK,same issue|problem|bug as TICKET|LINK,favor|favour of TICKET|LINK|PULL,"
     "tracked|covered|superseded|explained|answered|discussed in|by|at TICKET|LINK|PULL"},
    {HAS(HEDGE), "might|probably|presumably|hopefully|likely,i think|believe|assume"},
    {HAS(HEDGE) | HAS(GUESS),
     "maybe|perhaps|possibly|guess|suspect|wonder|wondering,not sure,could|may|might be,no idea,"
     "dont know,im|am assuming|guessing"},
    {HAS(PROMISE),
     "ill try|dig|report|get|push|fix|send|open|submit|prepare|make|add|post|update|work|do,"
     "i|we will try|dig|report|get|push|fix|send|open|submit|prepare|make|add|post|update|work|do,"
     "will|ill look|investigate|check,take|taking|have look,looking into,^|im|am|is|are working on this|it|fix|pr|patch,"
     "going|plan|planning to fix|push|send|submit|look|work|investigate,keep you,like to work|tackle|take,"
     "fixed|resolved|addressed soon|shortly|later|asap,fix is coming|underway,fix is on way"},
    {HAS(ATTEMPT),
     "tried|attempted|retried,restarted|rebooted|reinstalled|redeployed|rebuilt|cleared|reverted|downgraded,"
     "^ restarting|rebooting|clearing|increasing|raising,rolled back"},
    {HAS(SETBACK),
     "still happening|happens|occurs|occurring|seeing|see|getting|get|fails|failing|broken|present|"
     "exists|reproducible|not|having|there|issue|crashes|valid|same|down|hangs,"
     "issue|problem|error reproduces|persists|persisted|remains|remained,no effect|change,didnt work,did not work,"
     "remains|persists and|$,"
     "but same,but it|issue|problem|error still"},
    {HAS(FAILED),
     "didnt|doesnt|not help|helped,didnt|doesnt|not fix|solve|resolve it|this|that|issue|problem|error|anything|root,"
     "no luck|success|avail,made|makes no difference,didnt|not change anything,without success,"
     "workaround|suggestion|restarting|reinstalling|rebooting|downgrading didnt|doesnt work,"
     "workaround|suggestion|restarting|reinstalling|rebooting|downgrading did|does not work"},
    {HAS(VERIFIED),
     "^|i|we|ive|have verified|verifying|validated,retested|lgtm,"
     "verified fix|fixed|on|with|in|this|that|using|as|$,"
     "tested|testing|checked on|with|using|in|this,"
     "^ tested|confirmed|passed|approved,test|tests|review passed|passes|pass,"
     "confirm|confirmed fix|fixed,works|working|worked as expected,looks good"},
    {HAS(CLOSING),
     "^|im|am|and closing|resolving|marking,"
     "closing|resolving|marking this|it|as|for|issue|ticket|bug|now|because|since|due|$,"
     "^ closed|resolved|done,close this|it|issue|ticket,be closed,"
     "marked|closed|resolved as"},
    {HAS(COURTESY),
     "thanks|thank|thx|thnks|thanx|cheers|regards|apologies|apologize|appreciate|appreciated|"
     "glad|awesome,sorry for|about|to|$,makes sense,"
     "thanks|thx for workaround|fix|solution|pr|patch,thank you for workaround|fix|solution|pr|patch,"
     "thanks for providing|sharing|posting|this|that|quick workaround|fix|solution,"
     "^ dear|great|nice,good catch|find,hope this|that|it helps,youre welcome"},
    {HAS(ACKNOWLEDGES),
     "^|thanks|you|yes|yep|yeah|great|perfect that|this|it worked|works|helped|fixed|solved|solves|fixes,"
     "^|thanks|you|yes|yep|yeah that|this did it|trick,"
     "^|thanks|you|yes|yep|yeah|great|perfect works|worked|working,works|working now,like charm,"
     "^|thanks|you|yes|yep|yeah that was it|problem|issue,"
     "your workaround|suggestion|solution|fix works|worked|helped"},
    {HAS(NO_REPRO),
     "cannot|cant|not|couldnt|doesnt|longer reproduce|reproduces|repro|replicate|reproducible|"
     "reproduced|reproducable,unable|failed to reproduce|repro|replicate|duplicate,"
     "not|wasnt able to reproduce|repro|replicate|trigger,"
     "cannot|cant|not be reproduced,works for me,"
     "works|working fine for|on"},
    {HAS(SYMPTOM),
     "can|i confirm,urgent|urgently|blocker,^ seeing|getting|happening,this|it too $,"
     "hit|hitting this,ran|run|running into this|same,"
     "same here|issue|problem|error|thing|for,me too,^ NUMBER $,any update|updates|news|progress|eta,"
     "^ bump $,"
     "i|im|am|we|were seeing|getting|having|experiencing|facing|hitting,having this|same,can|able|to reproduce|replicate,"
     "^ confirming,fix|solution|that|this|it doesnt work,fix|solution|that|this|it does not work"},
    {HAS(REQUEST),
     "please|you provide|share|attach|post|send|confirm|give|include|fill|submit|reopen|review,"
     "you can|could provide|share|attach|post|send|confirm|give|reopen,can|could|would you,"
     "let us|me know,feel free,more info|information|details,simple|runnable|reproducible|minimal test|testcase,"
     "minimal reproduction|repro|example|reproducible,need|needs|without reproduction|repro,"
     "open|create|file new|separate issue|ticket|bug|jira,we|i can|will reopen,please try again,"
     "happy to reopen,anyone still"},
    {HAS(PROCESS),
     "^ assigning|assigned|reassigning|reopening|reopened|cc|ping,sprint|milestone,"
     "pr|prs|contributions|request|requests welcome,happy to,moving this|to|ticket,"
     "looking forward,as to when,would be great|nice|good|helpful|useful,waiting for|on review|feedback|response|reply,"
     "please fix,above|previous comment|comments,on hold"},
    {HAS(BOILERPLATE),
     "due to inactivity|age,days|weeks|months|period of inactivity,for inactivity,"
     "marked|closed|closing as stale,is stale $,automatically closed|locked|marked|generated,"
     "recent|further activity,lack of activity|response|feedback|progress|information|interest,"
     "no feedback|activity $|from|for|since|in,thread|issue|conversation is|has locked,"
     "thread|issue is now locked,automated message|comment,code of conduct,issue template,"
     "clear and concise,searched existing,havent heard,"
     "tracker is for|reserved|not|only|used,usage|support questions|requests"},
    {HAS(ANSWER_TITLE),
     "^ workaround|workarounds|solution|solutions|fix|resolution|mitigation|remediation|"
     "analysis|answer :|$,^ root cause :|$|analysis,^ work around :|$,"
     "^ possible|proposed|suggested|recommended|temporary|known|potential|current "
     "fix|solution|solutions|workaround|workarounds :|$,^ how to fix"},
    {HAS(ANSWER_TITLE) | HAS(CAUSE), "^ cause|reason|diagnosis :|$"},
    {HAS(REPORT_TITLE),
     "^ expected|actual|current|observed result|results|behavior|behaviour|output|outcome :|$,"
     "^ expected|actual|steps|environment|description|problem|summary|logs|reproduction|repro|"
     "version|versions|result|results|screenshots|symptom|symptoms|impact|context|note|notes :|$,"
     "^ steps|how to reproduce|repro|replicate|test,^ to reproduce|replicate|test :|$,^ describe bug|solution|problem,"
     "^ test|repro|reproduction|testing case|steps|code|environment|notes :|$,^ problem description :|$,"
     "^ additional|system context|info|information :|$,^ what is expected|happening|happened"},
    {0, "you can|could see|reproduce|close,want to make,no way to work,if it turns,with fix in,i|we had to wait,if you want,if it|this|that|pr fixes|solves it|this,"
        "your|that|same|above|of|no workaround,not workaround,confirm|confirmed workaround,confirm|confirmed this workaround"},
};
// clang-format on

const size_t cue_phrase_rows = COUNT_OF(cue_phrases);
