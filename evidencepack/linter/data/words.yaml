# Word lists for detection, in lower case and separated by spaces.

# What a score is called
named_metrics: >-
  acc accuracy accuracies accurate ap auc auroc bleu bleu4 bpc cer chrf cider comet cons correct correctly correctness
  elo em f1 fid hit hits intelligence iou lc maj map meteor miou mrr ndcg pass pearson performance perplexity ppl precision rated
  rating ratings recall result results rouge rougel sacrebleu score scored scores scoring sota spearman success top1
  top5 wer win winrate wins wr acc_norm anls bertscore eer exact_match mcc psnr rouge1 rouge2 sdr ssim der fpr faithfulness
  分 率 精 绩 績 点 점
averages: avg average mean overall
scoring_verbs: >-
  achieve achieved achieves achieving answered answers attain attained attaining attains averaged averages averaging
  beat beating beats breaks crossed earned earns gets getting got hitting managed manages obtain obtained obtaining
  obtains outperform outperformed outperforming outperforms outscores passed passes passing posted posts reach
  reached reaches reaching resolve resolved resolves resolving solve solved solves solving surpass surpassed
  surpasses surpassing yields 达 達
weak_score_words: average hit hits mean overall pass performance rated
success_words: >-
  completed completes completing correct correctly fixed fixes preferred resolved right solutions solved wins won
rate_nouns: error resolution resolve solve
number_words: cent elo pct percent rated rating
rank_words: highest leads nd no number platz posto puesto rang rank ranked ranking ranks rd st th top topped tops
points: point points pts pontos punkte punkten punti puntos
score_followers: >-
  across after against and as at barrier but by compared despite exact few for from in instead is length mark on or
  over per raw respectively so thanks to top under using versus vs was when where which while with within without zero
benchmark_links: on in for at ( auf bei im sur en no su на в

# What else a number can be
units: >-
  b bn billion k m million t thousand trillion x × times fold bit bits byte bytes gb gib kb mb mib tb ghz hz khz mhz
  px ms µs s sec secs second seconds min mins minute minutes h hr hrs hour hours day days week weeks month months year
  years cent cents dollar dollars eur euro euros gbp usd € flops gflops tflops fps qps tps tok toks w watts shot shots
  epoch epochs step steps iteration iterations layer layers gpu gpus token tokens word words character characters
  param params parameters question questions prompt prompts problem problems task tasks example examples sample
  samples instance instances item items case cases subject subjects language languages model models dataset datasets
  benchmark benchmarks categories run runs seed seeds turn turns vote votes attempts pairs images documents stars
  tests files functions lines repetitions repeats rollouts trials generations dim dims dimensions
  个 個 条 倍 万 亿 年 月 日 天 秒 种 项 道 次 张 件
currencies: $ € £ ¥ usd eur
throughput_units: qps samples tok tokens tps
counts: >-
  cases categories classes count docs documents examples files images instances items languages n no num number
  problems prompts queries questions rows samples scenarios sentences shot shots split subjects tasks total train words 数 量
settings: >-
  # $ amount bits bs bsz context date days dim dims dimension dimensions download duration epoch epochs experts fps gb
  gflops gmacs gpus heads hidden hours hrs id img index kb layers learning len macs mb min minutes mixture ms param
  percentage proportion qps resolution s sampling sec seconds seed steps training updates ver version vocab year
  license licence released 度 存 速 间 本
resources: cost costs latency memory price pricing speed speedup throughput time tokens
other_topics: >-
  adoption agreement alpha availability bandwidth batch beta budget cheaper compression compute confidence
  contaminated contamination correlation coverage cpu decay discount done dropout duplicates epsilon faster fewer flops
  footprint gpu growth lambda leakage length longer loss lr multiplier overhead overlap parameters params penalty priced
  prices probability progress pruning quicker ram ratio removed revenue rmse runtime savings sensitivity separability
  share shorter size slower smaller sparsity stderr storage temp temperature timeout top_p topp traffic uptime usage
  utilisation utilization variance vram warmup weight weights weighted weighting
identifier_labels: >-
  abs apache appendix arxiv chapter cuda debian doi eq equation fig figure issue level license macos p page phase pr
  python pytorch release round section stage step story tab table task tier top ubuntu v value ver version versions
  windows §
agreement_words: agreement agrees correlates correlation
conditionals: if long provided unless until
retention_words: recover recovered recovers retain retained retains retention
human_subjects: annotators chance experts guessing human humans people phds random
handling_verbs: added crashed kept ran sampled spent stalled tried use used
changes_before: >-
  add adds advantage boost by decline decrease degradation delta difference drop gain gained gaining gains gap improvement
  improvements increase lead loses lost margin reduction uplift within 升 高 低 降 超
change_verbs: boosted boosts improved improves increased increases lifted lifts raised raises reduced reduces
changes_after: >-
  above absolute ahead apart behind below better bigger boost decline decrease degradation difference drop gain gains
  gap higher improvement improvements increase jump larger lead less loss lower margin more percentage pp reduction
  regression relative uplift worse
gaps: advantage deficit difference gap lead margin
thresholds: >-
  aim aiming aims bar ceiling criteria criterion cutoff expected floor goal goals hope hurdle limit minimum must
  need needed needs objective predicted projected require required requirement requires target targeting targets threshold
modals: could expect ideally might should would
bounds: bound bounds ci end interval intervals

# Sentence structure
fillers: >-
  a about almost an approximately are around as at be is just least more most much near nearly of only over roughly
  set than the to under up was were = : ~ ≈ ( > < ≥ ≤ - – — $ 了 到 为 為 约
phrase_ends: ", ; : . ) — after and as because but despite given since so while with on in at for using when where by"
list_joiners: ", and or to vs . versus against / - – > → 、 和"
english_function_words: and are have is of that the this with
owner_links: on in for by from (
clause_breaks: ", ; and but while against vs versus than over compared whereas"
comparison_words: >-
  against unlike versus vs above beat beats behind below leads led not of outperformed outperforms over than to trailed trails

# Tables
model_headers: agent approach backbone checkpoint llm method methods model models platform retriever system tool 模 法
benchmark_headers: benchmark benchmarks eval evaluation leaderboard
dataset_headers: dataset set test
split_headers: dev split test train val valid validation
other_titles: error errors hyperparameters latency memory seconds speed speedup statistics throughput 速 存
bound_headers: bound ci high interval low lower upper
threshold_headers: criterion expected goal required target threshold
difference_headers: change delta diff difference gain gap improvement δ
large_scale_benchmarks: codeforces gdpval mlperf-inference mme ocrbench

# Names
model_families: >-
  chatgpt gpt claude sonnet opus haiku gemini gemma palm codellama tinyllama llama mistral mixtral qwen qwq deepseek phi
  grok glm kimi falcon vicuna olmo internlm o1 o3 o4 bert roberta deberta albert distilbert t5 bge vit resnet whisper
  llava baichuan chatglm internvl minicpm starcoder wizardlm wizardcoder wizardmath pythia zephyr tulu nemotron smollm
  rwkv mpt codestral hunyuan siglip openclip swin convnext yolo yolov wav2vec hubert xlnet minimax devstral
  minilm mpnet e5 gte nomic jina voyage cohere arctic stella embeddinggemma medgemma codex composer nova granite gptoss
  parakeet canary moondream smolvlm pixtral ministral magistral mimo ernie doubao jamba dbrx exaone sqlcoder mem0 zep
encoder_families: bert bge deberta electra minilm mpnet roberta tinybert
tool_prefixes: work test sys pg micro geek cine cargo lm db py llama deep
benchmark_variants: >-
  verified lite pro plus full multilingual multimodal live hard diamond main extended redux platinum mini retrieval
common_words: >-
  about above actual after agent all also although and another any are assume base baseline because before below benchmark
  best both but can case code conclusion current data default does each easy either english error estimate even every example
  final first for formula from frontier full further gap general german given good hard high how however human impact
  issue its key large last low lower many max medium metric min model more most much multi need neither new next none
  not note now old older once one only open other our over per phase problem quality range rate raw real reason refusal
  retrieval risk run safety same second see set should similar simple since single small some source standard status step
  still such sum summary system target task test than that the their then there these they this those tier too tool top
  two typical under upper use user very was what when where which while why with without worst yes you your

# Cited statements
case_nouns: >-
  answers calls cases conversations documents examples items messages pairs problems prompts queries questions
  replies requests responses rows samples tasks tickets trials
frequency_words: accurately errors failures frequently likely mistakes often reliable reliably
short_english_words: a an as at be by he hi id in is it me my no of on or so to us we
languages: >-
  ar:arabic bg:bulgarian bn:bengali cs:czech cy:welsh da:danish de:german el:greek en:english es:spanish fa:persian
  fi:finnish fr:french ga:irish he:hebrew hi:hindi hr:croatian hu:hungarian id:indonesian it:italian ja:japanese
  ko:korean ms:malay nl:dutch no:norwegian pl:polish pt:portuguese ro:romanian ru:russian sk:slovak sv:swedish sw:swahili
  ta:tamil th:thai tr:turkish uk:ukrainian ur:urdu vi:vietnamese zh:chinese

# A sentence with none of these words is not read for a conclusion about fitness or accuracy
fitness_hints: >-
  acceptable adequate adopt adopted appropriate approval approve approved approves approving best capable choice
  choose chose cleared compliance compliant complies deploy deployed enough fit fitness further go handle job meet
  meets production qualified qualifies readiness ready recommend reliable right safe select selected settles ship
  shipped should sign signed sufficient suitability suitable suited trusted unnecessary validated validates well
  customers live ideal recommended justifies warrants greenlight satisfies
accuracy_hints: acc accuracy accurate accurately correct correctly correctness error right solved solves true wrong

# Word classes of the cues
plan_words: >-
  will would should could might expect expected expecting expectations target targets goal goals aim plan planned roadmap
  phase next future estimate estimated projected potential must if criteria milestone milestones verify path paths
result_verbs: achieved achieves got ranks reached reaches scored scores

# For speed, a line is searched for labels only if it has one of these words.
label_keywords: >-
  set dataset prompt prompts version date judge judges judged judging grader graders graded scored rated rater raters
  autorater evaluator scorer bias biases mismatch task use domain deployment own internal house local held our alongside
  beside
