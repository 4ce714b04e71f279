"use strict";let e=require("node:crypto");const t=t=>`'sha256-${(0,e.createHash)(`sha256`).update(t).digest(`base64`)}'`;function n(e,n,r){let[i,a]=r?[`script-src ${t(r)}; `,`; require-trusted-types-for 'script'`]:[``,``];return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="speech-measure">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${i}style-src ${t(n)}; base-uri 'none'; form-action 'none'${a}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${e} \u00B7 speech-measure</title>
<style>${n}</style>
</head>`}Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return n}});