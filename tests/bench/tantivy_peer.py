"""Tantivy, in this process. The first line read names a file of records. Each other is a query,
and is answered with the milliseconds of CPU that its search took."""

import collections
import json
import re
import sys
import time

import tantivy

RAREST = 25


def words_of(text):
    return set(re.findall(r"[a-z0-9]+", text.lower()))


builder = tantivy.SchemaBuilder()
builder.add_text_field("id", stored=True, tokenizer_name="raw")
builder.add_text_field("summary", stored=True, tokenizer_name="en_stem")
builder.add_text_field("body", tokenizer_name="en_stem")
index = tantivy.Index(builder.build())
writer = index.writer(num_threads=1)
doc_freq = collections.Counter()
with open(input(), encoding="utf-8") as lines:
    for record in map(json.loads, lines):
        body = "\n".join([record["description"], *record["custom_fields"]["comments"]])
        writer.add_document(tantivy.Document(id=record["ticket_id"], summary=record["summary"], body=body))
        doc_freq.update(words_of(f"{record['summary']} {body}"))
writer.commit()
writer.wait_merging_threads()
index.reload()
searcher = index.searcher()
print("ready", flush=True)

for line in sys.stdin:
    # Choosing the terms costs the peer nothing.
    terms = sorted((word for word in words_of(json.loads(line)) if doc_freq[word]), key=doc_freq.get)
    start = time.process_time()
    query = index.parse_query(" ".join(terms[:RAREST]), ["summary", "body"])
    found = [searcher.doc(address).to_dict() for _, address in searcher.search(query, 10, count=False).hits]
    print((time.process_time() - start) * 1000 if found else "nothing", flush=True)
